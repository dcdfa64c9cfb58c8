package io.clusterboost.readers.internal.file;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The current record's characters. One instance serves all records, and no field becomes a string unless it must. */
public final class RecordFields {

    /** Text as people write it, which may stand for a number, a date or null. */
    public static final byte BARE = 0;

    /** As {@link #BARE}, but in a text column it is taken as it stands. */
    public static final byte QUOTED = 1;

    /** A value whose spelling the format fixes, such as a number in JSON. */
    public static final byte LITERAL = 2;

    public static final byte NULL = 3;

    /** What should have been a {@link #LITERAL}. */
    public static final byte MISSPELT = 4;

    private final int[] starts;
    private final int[] ends;
    private final byte[] kinds;
    private char[] chars = new char[1024];
    private int length;
    private int count;
    private long line;
    private @Nullable String flaw;

    /** Fields beyond this many are only counted. */
    public RecordFields(int kept) {
        this.starts = new int[kept];
        this.ends = new int[kept];
        this.kinds = new byte[kept];
    }

    char[] chars() {
        return chars;
    }

    /** Of all fields together. */
    int length() {
        return length;
    }

    int start(int field) {
        return starts[field];
    }

    int end(int field) {
        return ends[field];
    }

    public byte kind(int field) {
        return kinds[field];
    }

    public boolean quoted(int field) {
        return kinds[field] == QUOTED;
    }

    public String text(int field) {
        return new String(chars, start(field), end(field) - start(field));
    }

    public boolean is(int field, String text) {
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
        return Math.min(count, kinds.length);
    }

    /** Counted from 1 in what the parser was given. */
    public long line() {
        return line;
    }

    /** Why the line could not be divided into fields, quoting no value. It is then the only field. */
    public @Nullable String flaw() {
        return flaw;
    }

    /** Whether there is nothing but white space from this field on. */
    public boolean blankFrom(int field) {
        for (int at = field < kept() ? starts[field] : length; at < length; at++) {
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

    public static boolean isBlank(char c) {
        return c <= ' ' || c == '\u00a0';
    }

    public void beginRecord(long startingLine) {
        line = startingLine;
        count = 0;
        length = 0;
        flaw = null;
    }

    /** Begins a record of so many nulls, whose fields may be {@link #set} in any order. */
    public void beginRecord(long startingLine, int fields) {
        beginRecord(startingLine);
        for (; count < fields; count++) {
            starts[count] = 0;
            ends[count] = 0;
            kinds[count] = NULL;
        }
    }

    public void addField(char[] buffer, int offset, int size, boolean inQuotes) {
        if (count < kinds.length) {
            set(count, buffer, offset, size, inQuotes ? QUOTED : BARE);
        }
        count++;
    }

    public void set(int field, char[] buffer, int offset, int size, byte kind) {
        if (chars.length - length < size) {
            chars = Arrays.copyOf(chars, length + size + 1024);
        }
        System.arraycopy(buffer, offset, chars, length, size);
        starts[field] = length;
        length += size;
        ends[field] = length;
        kinds[field] = kind;
    }

    /** Makes the record a bad one, which keeps its whole line. */
    public void refuse(String why, char[] buffer, int from, int to) {
        beginRecord(line);
        addField(buffer, from, to - from, true);
        flaw = why;
    }
}
