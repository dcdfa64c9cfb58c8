package io.clusterboost.writers.internal.route;

import io.clusterboost.writers.internal.values.ColumnConversion;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Arrays;
import org.postgresql.copy.CopyIn;

/** Collects the bytes of a COPY in network order, and grows to hold any one row. */
final class CopyBuffer {

    /** The length of a null, and the number of fields that ends a COPY. */
    static final int NONE = -1;

    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private static final int LONG_TEXT = 256;

    private byte[] bytes;
    private int size;

    CopyBuffer(int capacity) {
        bytes = new byte[capacity];
    }

    int size() {
        return size;
    }

    /** Leaves room for a field's length, which {@link #endField} fills in. */
    int beginField() {
        return claim(Integer.BYTES);
    }

    void endField(int start) {
        setInt(start, size - start - Integer.BYTES);
    }

    void putByte(int value) {
        int at = claim(1);
        bytes[at] = (byte) value;
    }

    void putShort(int value) {
        int at = claim(Short.BYTES);
        SHORT.set(bytes, at, (short) value);
    }

    void putInt(int value) {
        int at = claim(Integer.BYTES);
        INT.set(bytes, at, value);
    }

    void putLong(long value) {
        int at = claim(Long.BYTES);
        LONG.set(bytes, at, value);
    }

    void putBytes(byte[] value) {
        putBytes(value, 0, value.length);
    }

    void putBytes(byte[] source, int from, int length) {
        int at = claim(length);
        System.arraycopy(source, from, bytes, at, length);
    }

    /** Copies short ASCII in place, and leaves any other text to the JDK's encoder. */
    void putText(String text) {
        int length = text.length();
        if (length > LONG_TEXT) {
            // The JDK takes many characters at a step, both ways. Only half a surrogate pair does not come back.
            byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
            if (!text.equals(new String(encoded, StandardCharsets.UTF_8))) {
                ColumnConversion.requireWellFormed(text);
            }
            putBytes(encoded);
            return;
        }
        int start = claim(length);
        byte[] target = bytes;
        int allBits = 0;
        for (int at = 0; at < length; at++) {
            char character = text.charAt(at);
            allBits |= character;
            target[start + at] = (byte) character;
        }
        if (allBits > Byte.MAX_VALUE) {
            size = start;
            putBytes((allBits < Character.MIN_SURROGATE ? text : ColumnConversion.requireWellFormed(text))
                    .getBytes(StandardCharsets.UTF_8));
        }
    }

    byte[] drain() {
        byte[] content = Arrays.copyOf(bytes, size);
        size = 0;
        return content;
    }

    void setInt(int at, int value) {
        INT.set(bytes, at, value);
    }

    void drainTo(CopyIn copy) throws SQLException {
        copy.writeToCopy(bytes, 0, size);
        size = 0;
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
