package io.clusterboost.readers.internal.file;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import java.util.Arrays;

/** The current record's characters. One instance serves all records, and no field becomes a string unless it must. */
public final class RecordFields extends CsvCallbackHandler<RecordFields> {

    private final int[] ends;
    private final boolean[] quoted;
    private char[] chars = new char[1024];
    private int count;
    private long line;

    /** Fields beyond this many are only counted. */
    public RecordFields(int kept) {
        this.ends = new int[kept + 1];
        this.quoted = new boolean[kept];
    }

    char[] chars() {
        return chars;
    }

    int start(int field) {
        return ends[field];
    }

    int end(int field) {
        return ends[field + 1];
    }

    boolean quoted(int field) {
        return quoted[field];
    }

    public String text(int field) {
        return new String(chars, start(field), end(field) - start(field));
    }

    boolean is(int field, String text) {
        boolean same = end(field) - start(field) == text.length();
        for (int at = 0; same && at < text.length(); at++) {
            same = chars[start(field) + at] == text.charAt(at);
        }
        return same;
    }

    public int count() {
        return count;
    }

    public int kept() {
        return Math.min(count, quoted.length);
    }

    /** Counted from 1 in what the parser was given. */
    long line() {
        return line;
    }

    /** Whether there is nothing but white space from this field on. */
    boolean blankFrom(int field) {
        for (int at = ends[Math.min(field, kept())]; at < ends[kept()]; at++) {
            if (!isBlank(chars[at])) {
                return false;
            }
        }
        return true;
    }

    /** Gives the record empty fields up to this many, if the layout lets rows lack them. */
    public void fillUp(Layout layout, int wanted) {
        while (count < wanted && layout.fewest() > 0 && count >= layout.fewest()) {
            addField(chars, 0, 0, false);
        }
    }

    static boolean isBlank(char c) {
        return c <= ' ' || c == '\u00a0';
    }

    @Override
    public void beginRecord(long startingLine) {
        line = startingLine;
        count = 0;
    }

    @Override
    public void addField(char[] buffer, int offset, int length, boolean inQuotes) {
        if (count < quoted.length) {
            int start = ends[count];
            if (chars.length - start < length) {
                chars = Arrays.copyOf(chars, start + length + 1024);
            }
            System.arraycopy(buffer, offset, chars, start, length);
            ends[count + 1] = start + length;
            quoted[count] = inQuotes;
        }
        count++;
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
        throw new IllegalStateException("The parser is not asked for comments");
    }

    @Override
    protected void setEmpty() {
        count = 0;
    }

    @Override
    protected RecordType getRecordType() {
        return count == 0 ? RecordType.EMPTY : RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return count;
    }

    @Override
    protected RecordFields buildRecord() {
        return this;
    }
}
