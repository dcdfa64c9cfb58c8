package io.clusterboost.readers.internal.blocks;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Finds where the last whole record in a buffer ends, by the parser's own rules for quotes and line ends. Workers wait
 * for this, so it takes eight bytes at a step and looks only at quotes and line ends.
 */
public final class RecordScanner {

    /** A buffer needs this much room after its content. */
    public static final int SLACK = Long.BYTES;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH = 0x8080808080808080L;

    /**
     * What a scan found. The buffer began with a record.
     *
     * @param end the offset after the last whole record
     * @param lines the line ends before that offset
     * @param inQuotes whether the scan ended inside a quoted field
     * @param strayQuote whether it stopped in the record at {@code end}, because text follows a closing quote
     */
    public record Scan(int end, int lines, boolean ascii, boolean inQuotes, boolean strayQuote) {}

    public interface Listener {
        void recordEnds(int end, int lines);
    }

    private final Punctuation dialect;

    public RecordScanner(Punctuation dialect) {
        this.dialect = dialect;
    }

    public Scan scan(byte[] bytes, int length) {
        return scan(bytes, length, (end, lines) -> {});
    }

    public Scan scan(byte[] bytes, int length, Listener listener) {
        WORDS.set(bytes, length, 0L);
        long quotes = ONES * (dialect.hasQuotes() ? dialect.quote() : '\n');
        long seen = 0;
        int end = 0;
        int lines = 0;
        int linesAtEnd = 0;
        boolean inQuotes = false;
        int closedAt = -2;
        for (int word = 0; word < length; word += Long.BYTES) {
            long eight = (long) WORDS.get(bytes, word);
            seen |= eight;
            long marks = zeros(eight ^ quotes) | zeros(eight ^ (ONES * '\n')) | zeros(eight ^ (ONES * '\r'));
            for (; marks != 0; marks &= marks - 1) {
                int at = word + (Long.numberOfTrailingZeros(marks) >>> 3);
                byte mark = bytes[at];
                // A carriage return at the very end may yet be followed by a line feed.
                if (mark == '\n' || (mark == '\r' && at + 1 < length && bytes[at + 1] != '\n')) {
                    lines++;
                    if (!inQuotes) {
                        end = at + 1;
                        linesAtEnd = lines;
                        listener.recordEnds(end, lines);
                    }
                } else if (mark != '\r' && !inQuotes) {
                    inQuotes = at == closedAt + 1 || isEdge(bytes, at - 1, -1, length);
                } else if (mark != '\r') {
                    inQuotes = false;
                    closedAt = at;
                    if (bytes[at + 1] != mark && !isEdge(bytes, at + 1, 1, length)) {
                        return new Scan(end, linesAtEnd, false, false, true);
                    }
                }
            }
        }
        return new Scan(end, linesAtEnd, (seen & HIGH) == 0, inQuotes, false);
    }

    /** Whether a field's edge is here, or beyond the padding in this direction. */
    private boolean isEdge(byte[] bytes, int from, int direction, int length) {
        for (int at = from; at >= 0 && at < length; at += direction) {
            byte next = bytes[at];
            if (next == dialect.separator() || next == '\n' || next == '\r') {
                return true;
            }
            if (!dialect.padded() || next < 0 || next > ' ') {
                return false;
            }
        }
        return true;
    }

    /** The high bit of each byte that is zero. */
    private static long zeros(long eight) {
        return ~(((eight & ~HIGH) + ~HIGH) | eight) & HIGH;
    }
}
