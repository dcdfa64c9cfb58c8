package io.clusterboost.writers.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.mapping.internal.wire.WireNumeric;
import io.clusterboost.mapping.internal.wire.WireRow;
import io.clusterboost.mapping.internal.wire.WireType;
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
    private static final int SECONDS_IN_DAY = 86_400;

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
        if (value instanceof LocalDate date) {
            return putDate(date);
        }
        if (value instanceof LocalDateTime time) {
            int secondOfDay = time.getHour() * 3600 + time.getMinute() * 60 + time.getSecond();
            return putTimestamp(time.toLocalDate(), secondOfDay, time.getNano());
        }
        return false;
    }

    /** The same for a field as PostgreSQL has sent it, which spares making its value. */
    boolean putQuickly(WireRow row, int field) {
        byte[] source = row.bytes();
        int at = row.start(field) + Integer.BYTES;
        int length = row.size(field) - Integer.BYTES;
        if (length == 0) {
            return false;
        }
        return switch (row.type(field)) {
            case TEXT -> putPlain(source, at, length);
            case INTEGER -> putScaled(WireType.intAt(source, at), 0);
            case BIGINT -> putScaled(WireType.longAt(source, at), 0);
            case NUMERIC -> putScaled(WireNumeric.unscaled(source, at), WireNumeric.scale(source, at));
            case TIMESTAMP -> putTimestamp(WireType.longAt(source, at));
            default -> false;
        };
    }

    /** The infinite timestamps are among those with no plain year. */
    private boolean putTimestamp(long micros) {
        long seconds = Math.floorDiv(micros, WireType.MICROS);
        return putTimestamp(
                LocalDate.ofEpochDay(Math.floorDiv(seconds, SECONDS_IN_DAY) + WireType.EPOCH_DAY),
                Math.floorMod(seconds, SECONDS_IN_DAY),
                (int) Math.floorMod(micros, WireType.MICROS) * 1000);
    }

    private boolean putTimestamp(LocalDate date, int secondOfDay, int nanos) {
        if (!putDate(date)) {
            return false;
        }
        putPair('T', secondOfDay / 3600);
        putPair(':', secondOfDay / 60 % 60);
        putSeconds(secondOfDay % 60, nanos);
        return true;
    }

    private boolean putDate(LocalDate date) {
        if (date.getYear() < 0 || date.getYear() > LAST_PLAIN_YEAR) {
            return false;
        }
        putDigits(date.getYear(), 4);
        putPair('-', date.getMonthValue());
        putPair('-', date.getDayOfMonth());
        return true;
    }

    private void putPair(char before, int number) {
        int at = claim(3);
        bytes[at] = (byte) before;
        bytes[at + 1] = (byte) ('0' + number / 10);
        bytes[at + 2] = (byte) ('0' + number % 10);
    }

    /** As Java spells them: not at all if they are zero, and the fraction in groups of three digits. */
    private void putSeconds(int seconds, int nanos) {
        if (seconds > 0 || nanos > 0) {
            putPair(':', seconds);
        }
        if (nanos > 0) {
            put('.');
            int fraction = nanos;
            int digits = 9;
            for (; fraction % 1000 == 0; digits -= 3) {
                fraction /= 1000;
            }
            putDigits(fraction, digits);
        }
    }

    /**
     * Copies a text in ASCII that needs no quotes, and is no formula since it begins with a letter or a digit. False if it
     * is any other, and nothing was put.
     */
    private boolean putPlain(byte[] source, int from, int length) {
        if (source[from] < 0 || !Character.isLetterOrDigit(source[from])) {
            return false;
        }
        for (int at = from; at < from + length; at++) {
            // The bytes of any other character are negative.
            if (needsQuotes(source[at])) {
                return false;
            }
        }
        int start = claim(length);
        System.arraycopy(source, from, bytes, start, length);
        return true;
    }

    private boolean needsQuotes(int character) {
        return character == separator || character < ' ' || character == '"' || character == ',' || character == ';';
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
            quote |= needsQuotes(next);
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
        if (unscaled == WireNumeric.NO_LONG || scale > DIGITS_IN_LONG) {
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
