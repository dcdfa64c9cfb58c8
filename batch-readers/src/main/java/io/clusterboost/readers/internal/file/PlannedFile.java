package io.clusterboost.readers.internal.file;

import io.clusterboost.mapping.internal.shape.Binding;
import io.clusterboost.mapping.internal.shape.Shape;
import io.clusterboost.mapping.internal.storage.StoredFile;
import io.clusterboost.readers.internal.blocks.Block;
import io.clusterboost.readers.internal.blocks.Content;
import io.clusterboost.readers.internal.blocks.FileInputs;
import io.clusterboost.readers.internal.values.Convention;
import io.clusterboost.readers.internal.values.NumberText;
import io.clusterboost.readers.internal.values.Spelling;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.util.function.SingletonSupplier;

/** One planned file, as this node finds it. Thread-safe. */
public final class PlannedFile {

    /** Values are weighed this many rows at a time, so that one slip does not decide. */
    private static final int SAMPLE_ROWS = 1000;

    private static final int SAMPLE_BLOCKS = 16;

    private final Content content;
    private final FilePlan plan;
    private final FileColumns columns;
    private final SingletonSupplier<Optional<FileFrame<?, ?>>> frame;
    private final Map<Integer, Convention> settledLate = new ConcurrentHashMap<>();
    private final Map<Integer, String> currencies = new ConcurrentHashMap<>();

    private PlannedFile(Content content, FilePlan plan, FileColumns columns) {
        this.content = content;
        this.plan = plan;
        this.columns = columns;
        this.frame = SingletonSupplier.of(() -> Optional.ofNullable(columns.options().frame)
                .map(given -> FileFrame.of(given, plan, columns.options())));
    }

    static PlannedFile planned(StoredFile file, FilePlan plan, FileOptions options, Shape<?> shape) {
        Content content = plan.remote() != null && file.isRemote()
                ? plan.remote().contentOf(file, Charset.forName(plan.charset()), options.charset)
                : Content.of(file, options.charset);
        FileColumns columns = new FileColumns(plan.name(), plan.layout(), options, shape);
        return new PlannedFile(content, plan.under(content.stored(), columns), columns);
    }

    static PlannedFile plan(StoredFile stored, FileInputs node, FileOptions options, Shape<?> shape) {
        if (options.frame != null) {
            options.frame.requireTelling();
        }
        Content content = Content.of(stored, options.charset);
        try {
            FilePlan cut = options.format.cut(content, options, shape);
            content = content.at(
                    node.shared(stored, cut.blocks()),
                    cut.remote() == null ? "" : cut.remote().version());
            FileColumns columns = new FileColumns(content.name(), cut.layout(), options, shape);
            columns.refuseUnmatched();
            List<Convention> conventions = new PlannedFile(content, cut, columns)
                    .settle(columns.binding().slots(), false);
            PlannedFile file = new PlannedFile(content, cut.with(conventions), columns);
            file.frame().ifPresent(frame -> frame.verify(file));
            return file;
        } catch (IOException failure) {
            throw content.unreadable(failure);
        }
    }

    public FilePlan plan() {
        return plan;
    }

    public FileColumns columns() {
        return columns;
    }

    Optional<FileFrame<?, ?>> frame() {
        return frame.obtain();
    }

    public Charset charset() {
        return content.charset();
    }

    public Records records() {
        return new Records(content, plan, columns.options().format);
    }

    /** A quick look for another file under this name. Every block is verified again when it is read. */
    public void requireUnchanged() {
        List<Block> blocks = plan.blocks();
        try (Records records = records()) {
            StoredFile.State state = content.file().look();
            if (state.size() >= 0 && state.size() != plan.size()) {
                content.forget();
                throw content.changed();
            }
            if (content.file().isRemote()) {
                // The same content may have been put back under a new version, which only all of it can show.
                if (!content.version().isEmpty()
                        && !state.version().isEmpty()
                        && !state.version().equals(content.version())) {
                    content.open().close();
                    blocks.forEach(records::load);
                }
                return;
            }
            int last = plan.seekable() ? blocks.size() - 1 : Math.min(1, blocks.size() - 1);
            for (int index = 0; index < last; index += 1 + last / SAMPLE_BLOCKS) {
                records.load(blocks.get(index));
            }
            records.load(blocks.get(last));
        } catch (IOException failure) {
            throw content.unreadable(failure);
        }
    }

    /**
     * For a column whose first rows gave no reason to decide. Every node reads the same rows from the top, and so
     * comes to the same answer.
     */
    Convention settleLate(Binding.Slot slot) {
        return settledLate.computeIfAbsent(
                slot.source(), field -> settle(List.of(slot), true).get(field));
    }

    /** The first currency sign in a column. */
    String currencyOf(Binding.Slot slot) {
        return currencies.computeIfAbsent(slot.source(), field -> {
            String sign = "";
            try (Records records = records()) {
                while (sign.isEmpty() && records.next()) {
                    sign = columns.fits(records.fields())
                            ? NumberText.currencyIn(records.fields().text(field))
                            : "";
                }
            }
            return sign;
        });
    }

    /** Reads on for as long as a column is in doubt, or must be decided. */
    private List<Convention> settle(List<Binding.Slot> slots, boolean mustDecide) {
        List<String> names = plan.layout().names();
        List<Convention> conventions = new ArrayList<>(Collections.nCopies(names.size(), Convention.OPEN));
        Map<Integer, ConventionEvidence> open = new HashMap<>();
        for (Binding.Slot slot : slots) {
            Spelling spelling = Spelling.of(slot.target().type());
            Optional<Convention> given = columns.given(slot);
            given.ifPresent(convention -> conventions.set(slot.source(), convention));
            if (spelling != null && given.isEmpty()) {
                open.put(
                        slot.source(),
                        new ConventionEvidence(
                                spelling, slot.target().type(), plan.layout().dialect()));
            }
        }
        try (Records records = records()) {
            for (boolean more = true; more && !open.isEmpty(); ) {
                more = weigh(records, open);
                open.forEach((field, evidence) -> conventions.set(field, evidence.verdict()));
                open.values()
                        .removeIf(evidence ->
                                evidence.verdict() != Convention.OPEN || (!mustDecide && !evidence.inDoubt()));
            }
        }
        if (!open.isEmpty()) {
            int field = Collections.min(open.keySet());
            throw Objects.requireNonNull(open.get(field)).unsettled(plan.name(), names.get(field));
        }
        return conventions;
    }

    private boolean weigh(Records records, Map<Integer, ConventionEvidence> open) {
        RecordFields fields = records.fields();
        for (int row = 0; row < SAMPLE_ROWS; row++) {
            if (!records.next()) {
                return false;
            }
            if (columns.fits(fields)) {
                open.forEach((field, evidence) -> {
                    if (fields.kind(field) <= RecordFields.QUOTED) {
                        evidence.add(fields.text(field), records.line());
                    }
                });
            }
        }
        return true;
    }
}
