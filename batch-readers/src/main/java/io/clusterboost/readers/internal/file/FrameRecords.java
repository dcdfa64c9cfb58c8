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

    /** Keeps a number such as {@code 1.250} from being read by the convention of the rows. */
    private static final String LITERAL_MARK = "\u0002";

    static FrameRecords decode(Iterator<String> values) {
        return new FrameRecords(
                StoredText.split(values.next()), StoredText.split(values.next()), Long.parseLong(values.next()));
    }

    List<Object> encode() {
        return List.of(StoredText.join(header), StoredText.join(trailer), trailerLine);
    }

    /** A field as it is kept here. */
    public static String valueOf(RecordFields fields, int field) {
        return (fields.kind(field) == RecordFields.LITERAL ? LITERAL_MARK : "") + fields.text(field);
    }

    /** The reverse of {@link #valueOf}. */
    static void restore(String value, int field, RecordFields into) {
        int from = value.startsWith(LITERAL_MARK) ? LITERAL_MARK.length() : 0;
        into.set(
                field,
                value.toCharArray(),
                from,
                value.length() - from,
                from > 0 ? RecordFields.LITERAL : RecordFields.BARE);
    }
}
