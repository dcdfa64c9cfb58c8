package io.clusterboost.readers.internal.file;

import io.clusterboost.mapping.internal.text.StoredText;
import java.util.Iterator;
import java.util.List;

/**
 * What a file has before and after its rows, as its plan keeps it.
 *
 * @param header the fields of the header record that follow its tag
 * @param trailerLine where the rows end; 0 if there is no trailer
 */
public record FrameRecords(List<String> header, List<String> trailer, long trailerLine) {

    static final FrameRecords NONE = new FrameRecords(List.of(), List.of(), 0);

    static FrameRecords decode(Iterator<String> values) {
        return new FrameRecords(
                StoredText.split(values.next()), StoredText.split(values.next()), Long.parseLong(values.next()));
    }

    List<Object> encode() {
        return List.of(StoredText.join(header), StoredText.join(trailer), trailerLine);
    }
}
