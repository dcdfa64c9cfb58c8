package io.clusterboost.writers.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.writers.internal.values.ColumnConversion;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;

/**
 * Collects fields as UTF-8. The commonest values go straight to digits: making a string of each, and searching that
 * for characters to quote, took as long as reading the rows.
 */
final class CsvBuffer {

    private static final int DIGITS_IN_LONG = 18;
    private static final int LAST_PLAIN_YEAR = 9999;

    private final char separator;
    private byte[] bytes;
    private int size;

    CsvBuffer(char separator, int capacity) {
        this.separator = separator;
        this.bytes = new byte[capacity];
    }

    void put(char ascii) {
        int at = claim(1);
        bytes[at] = (byte) ascii;
    }

    /** False if the value is of no such kind, and nothing was put. */
    boolean putQuickly(Object value) {
        if (value instanceof Long number) {
            return putScaled(number, 0);
        }
        if (value instanceof Integer number) {
            return putScaled(number, 0);
        }
        if (value instanceof BigDecimal number) {
            int scale = number.scale();
            return scale >= 0
                    && scale <= DIGITS_IN_LONG
                    && number.precision() <= DIGITS_IN_LONG
                    && putScaled(number.scaleByPowerOfTen(scale).longValue(), scale);
        }
        if (value instanceof LocalDate date && date.getYear() >= 0 && date.getYear() <= LAST_PLAIN_YEAR) {
            putDigits(date.getYear(), 4);
            put('-');
            putDigits(date.getMonthValue(), 2);
            put('-');
            putDigits(date.getDayOfMonth(), 2);
            return true;
        }
        if (value instanceof LocalDateTime time
                && time.getNano() == 0
                && time.getSecond() > 0
                && putQuickly(time.toLocalDate())) {
            put('T');
            putDigits(time.getHour(), 2);
            put(':');
            putDigits(time.getMinute(), 2);
            put(':');
            putDigits(time.getSecond(), 2);
            return true;
        }
        return false;
    }

    /**
     * Every usual separator is quoted, as a spreadsheet set to another would begin a field, and perhaps a formula,
     * there.
     */
    void putText(String text) {
        boolean quote = isBlank(text);
        int allBits = 0;
        int start = claim(text.length());
        byte[] target = bytes;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            target[start + at] = (byte) next;
            allBits |= next;
            quote |= next == separator || next < ' ' || next == '"' || next == ',' || next == ';';
        }
        if (quote || allBits > Byte.MAX_VALUE) {
            size = start;
            String checked = ColumnConversion.requireWellFormed(text);
            byte[] encoded = (quote ? '"' + checked.replace("\"", "\"\"") + '"' : checked).getBytes(UTF_8);
            int at = claim(encoded.length);
            System.arraycopy(encoded, 0, bytes, at, encoded.length);
        }
    }

    /** Without quotes, a row of such texts would be taken for a blank line. */
    private static boolean isBlank(String text) {
        int at = 0;
        while (at < text.length() && (text.charAt(at) == ' ' || text.charAt(at) == '\u00a0')) {
            at++;
        }
        return at == text.length();
    }

    byte[] in(Charset charset) {
        return charset.equals(UTF_8) ? Arrays.copyOf(bytes, size) : new String(bytes, 0, size, UTF_8).getBytes(charset);
    }

    private boolean putScaled(long unscaled, int scale) {
        if (unscaled == Long.MIN_VALUE) {
            return false;
        }
        if (unscaled < 0) {
            put('-');
        }
        long rest = Math.abs(unscaled);
        int digits = 1;
        for (long bound = 10; digits <= DIGITS_IN_LONG && rest >= bound; bound *= 10) {
            digits++;
        }
        putDigits(rest, Math.max(digits, scale + 1));
        if (scale > 0) {
            int point = claim(1) - scale;
            System.arraycopy(bytes, point, bytes, point + 1, scale);
            bytes[point] = '.';
        }
        return true;
    }

    private void putDigits(long number, int digits) {
        int start = claim(digits);
        byte[] target = bytes;
        long rest = number;
        for (int at = start + digits - 1; at >= start; at--) {
            long tens = rest / 10;
            target[at] = (byte) ('0' + (rest - 10 * tens));
            rest = tens;
        }
    }

    private int claim(int length) {
        int at = size;
        size += length;
        if (size > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size, 2 * bytes.length));
        }
        return at;
    }
}
