package io.clusterboost.readers.internal.lines;

import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.FixedLayout;
import io.clusterboost.mapping.internal.text.FixedField;
import io.clusterboost.readers.internal.file.RecordFields;
import io.clusterboost.readers.internal.file.RecordParser;
import java.nio.charset.Charset;
import org.springframework.util.StringUtils;

/** Cuts each line into fields by a layout, and spells its digits and dates as programs do. */
final class FixedWidthParser implements RecordParser {

    private static final int DATE_LENGTH = "2024-03-04".length();

    private final FixedField[] layout;
    private final int[][] placesInIso;
    private final int width;
    private final int values;
    private final boolean trimmed;
    private final Charset charset;
    private final TextLines lines;
    private final RecordFields fields;
    private final char[] spelled;

    FixedWidthParser(FixedLayout layout, boolean trimmed, Charset charset, RecordFields fields) {
        this.layout = layout.fields().toArray(FixedField[]::new);
        this.placesInIso = layout.fields().stream().map(FixedField::placesInIso).toArray(int[][]::new);
        this.width = layout.width();
        this.values = layout.names().size();
        this.trimmed = trimmed;
        this.charset = charset;
        this.lines = new TextLines(charset);
        this.fields = fields;
        this.spelled = new char[2 * width + FixedField.ISO.length()];
    }

    @Override
    public void begin(byte[] block, int length) {
        lines.begin(block, length);
    }

    /** A blank line as wide as the layout is a row of nulls. */
    @Override
    public boolean next() {
        while (lines.next()) {
            int characters = lines.characters();
            if (characters == width || !lines.isBlank()) {
                fields.beginRecord(lines.number(), values);
                if (characters == width) {
                    cut();
                } else if (isPaddedByBytes(characters)) {
                    refuse("the line has " + characters + " characters in " + width + " bytes. Widths count characters,"
                            + " so have the file written by characters, or in a charset with one byte for each");
                } else if (trimmed && isBlankBeyondLayout()) {
                    cut();
                } else {
                    refuse("the line has " + characters + " characters, not " + width
                            + (isBlankBeyondLayout()
                                    ? ". If only the spaces at its end differ, set trimmedLines"
                                    : ""));
                }
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean hasTag(String tag) {
        return StringUtils.startsWithIgnoreCase(lines.line(), tag);
    }

    /**
     * Every field after a character of several bytes would be shifted. A trimmed line can have that length by chance, but
     * does not end with a space.
     */
    private boolean isPaddedByBytes(int characters) {
        return characters < width
                && (!trimmed || lines.endOfFilled() < lines.to())
                && lines.line().getBytes(charset).length == width;
    }

    private boolean isBlankBeyondLayout() {
        return lines.endOfFilled() <= lines.after(lines.from(), width);
    }

    private void cut() {
        char[] chars = lines.chars();
        int value = 0;
        for (int index = 0, from = lines.from(), to; index < layout.length; index++, from = to) {
            FixedField field = layout[index];
            to = lines.after(from, field.width());
            switch (field.kind()) {
                case TEXT, NUMBER -> fields.set(value++, chars, from, to - from, RecordFields.BARE);
                case DIGITS -> set(value++, digits(field, chars, from, to), from, to);
                case DATE -> set(value++, date(field, placesInIso[index], chars, from, to), from, to);
                case CONSTANT -> {
                    if (!new String(chars, from, to - from)
                            .stripTrailing()
                            .equals(field.spelling().stripTrailing())) {
                        refuse("the line does not have " + BadValueException.show(field.spelling()) + " at character "
                                + (from - lines.from() + 1));
                        return;
                    }
                }
                case SKIPPED -> {}
            }
        }
    }

    /** A field that could not be spelled anew may still be blank, or a marker for null. */
    private void set(int value, int spelledLength, int from, int to) {
        if (spelledLength > 0) {
            fields.set(value, spelled, 0, spelledLength, RecordFields.LITERAL);
        } else {
            fields.set(value, lines.chars(), from, to - from, RecordFields.MISSPELT);
        }
    }

    /** Spaces may stand for the first zeros, and the sign at either end. Gives 0 for anything else. */
    private int digits(FixedField field, char[] chars, int from, int to) {
        int start = from;
        while (start < to && chars[start] == ' ') {
            start++;
        }
        if (start == to || to - from < field.width()) {
            return 0;
        }
        boolean signFirst = chars[start] == '-' || chars[start] == '+';
        boolean signLast = !signFirst && (chars[to - 1] == '-' || chars[to - 1] == '+');
        int length = 0;
        if (chars[start] == '-' || (signLast && chars[to - 1] == '-')) {
            spelled[length++] = '-';
        }
        start += signFirst ? 1 : 0;
        int end = signLast ? to - 1 : to;
        int point = end - field.decimals();
        for (int at = Math.min(start, point - 1); at < end; at++) {
            char digit = at < start ? '0' : chars[at];
            if (digit < '0' || digit > '9') {
                return 0;
            }
            if (at == point) {
                spelled[length++] = '.';
            }
            spelled[length++] = digit;
        }
        return start == end ? 0 : length;
    }

    /** Gives 0 unless the field follows its pattern, and has a digit other than zero. */
    private int date(FixedField field, int[] places, char[] chars, int from, int to) {
        if (to - from != places.length) {
            return 0;
        }
        FixedField.ISO.getChars(0, FixedField.ISO.length(), spelled, 0);
        int length = DATE_LENGTH;
        boolean zero = true;
        for (int at = 0; at < places.length; at++) {
            char next = chars[from + at];
            if (places[at] < 0 ? next != field.spelling().charAt(at) : next < '0' || next > '9') {
                return 0;
            }
            if (places[at] >= 0) {
                spelled[places[at]] = next;
                zero &= next == '0';
                length = places[at] > DATE_LENGTH ? FixedField.ISO.length() : length;
            }
        }
        return zero ? 0 : length;
    }

    private void refuse(String why) {
        fields.refuse(why, lines.chars(), lines.from(), lines.to());
    }
}
