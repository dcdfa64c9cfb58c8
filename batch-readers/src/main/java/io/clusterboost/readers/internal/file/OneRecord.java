package io.clusterboost.readers.internal.file;

import io.clusterboost.mapping.internal.shape.Shape;
import io.clusterboost.mapping.internal.storage.Storages;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.internal.blocks.Content;
import io.clusterboost.readers.internal.blocks.FileInputs;
import io.clusterboost.readers.internal.blocks.Punctuation;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.Resource;

/** A header record or a trailer that has been divided into its values, as a file of one row. */
record OneRecord(String name, Punctuation punctuation, List<String> values) implements Format {

    /** The item, or a {@link io.clusterboost.readers.BadRow}. */
    Object read(FileOptions options, Shape<?> shape) {
        options.format = this;
        Resource oneLine = new ByteArrayResource(new byte[] {'\n'}) {
            @Override
            public String getFilename() {
                return name;
            }
        };
        try (FileWalk walk = new FileWalk(
                PlannedFiles.plan(new FileInputs(Storages.BUILT_IN).of(oneLine), options, shape), Range.ALL)) {
            return Objects.requireNonNull(walk.advance()).row();
        }
    }

    @Override
    public FilePlan cut(Content content, FileOptions options, Shape<?> shape) throws IOException {
        List<String> names = shape.namesInOrder();
        return new BlockCutter(
                        content,
                        new Layout(punctuation, names, 0, names.size(), 0, 0),
                        new byte[0],
                        options.maxRowBytes)
                .cut();
    }

    @Override
    public boolean agreesWith(FilePlan plan, boolean framed) {
        return true;
    }

    @Override
    public RecordParser parser(Layout layout, Charset charset, RecordFields into) {
        return new RecordParser() {

            private boolean unread;

            @Override
            public void begin(byte[] block, int length) {
                unread = true;
                into.beginRecord(1, values.size());
                for (int field = 0; field < values.size(); field++) {
                    FrameRecords.restore(values.get(field), field, into);
                }
            }

            @Override
            public boolean next() {
                boolean found = unread;
                unread = false;
                return found;
            }

            @Override
            public boolean hasTag(String tag) {
                return false;
            }
        };
    }
}
