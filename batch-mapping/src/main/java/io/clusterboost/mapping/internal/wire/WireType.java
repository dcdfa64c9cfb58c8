package io.clusterboost.mapping.internal.wire;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The types whose binary form we read. Each gives the values that the driver's getter for its Java type does. */
public enum WireType {
    BOOLEAN(16, Boolean.class),
    SMALLINT(21, Integer.class),
    INTEGER(23, Integer.class),
    BIGINT(20, Long.class),
    REAL(700, Float.class),
    DOUBLE(701, Double.class),
    /** A value that is not finite comes as a {@code Double}. */
    NUMERIC(1700, BigDecimal.class),
    TEXT(25, String.class),
    JSONB(3802, String.class),
    BYTES(17, byte[].class),
    UNIQUE_ID(2950, UUID.class),
    DATE(1082, LocalDate.class),
    /** The end of the day comes as text. */
    TIME(1083, LocalTime.class),
    TIMESTAMP(1114, LocalDateTime.class),
    INSTANT(1184, OffsetDateTime.class);

    /** The server counts from the start of 2000. */
    public static final long EPOCH_DAY = 10_957;

    public static final long EPOCH_SECOND = EPOCH_DAY * 86_400;
    public static final long MICROS = 1_000_000;

    /** The ids of char, varchar and json. */
    private static final Set<Integer> SENT_AS_TEXT = Set.of(1042, 1043, 114);

    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private final int oid;
    private final Class<?> javaType;

    WireType(int oid, Class<?> javaType) {
        this.oid = oid;
        this.javaType = javaType;
    }

    /** Goes by the server's id of the type, since a user's type may have any name. */
    public static Optional<WireType> of(int oid) {
        return SENT_AS_TEXT.contains(oid)
                ? Optional.of(TEXT)
                : Arrays.stream(values()).filter(type -> type.oid == oid).findFirst();
    }

    public int oid() {
        return oid;
    }

    public Class<?> javaType() {
        return javaType;
    }

    /** Decodes the field that starts here with its length. */
    public @Nullable Object read(byte[] row, int start) {
        int length = intAt(row, start);
        if (length < 0) {
            return null;
        }
        int at = start + Integer.BYTES;
        return switch (this) {
            case BOOLEAN -> row[at] != 0;
            case SMALLINT -> shortAt(row, at);
            case INTEGER -> intAt(row, at);
            case BIGINT -> longAt(row, at);
            case REAL -> Float.intBitsToFloat(intAt(row, at));
            case DOUBLE -> Double.longBitsToDouble(longAt(row, at));
            case NUMERIC -> WireNumeric.read(row, at);
            case TEXT -> new String(row, at, length, StandardCharsets.UTF_8);
            // The first byte is the format's version.
            case JSONB -> new String(row, at + 1, length - 1, StandardCharsets.UTF_8);
            case BYTES -> Arrays.copyOfRange(row, at, at + length);
            case UNIQUE_ID -> new UUID(longAt(row, at), longAt(row, at + Long.BYTES));
            case DATE -> date(intAt(row, at));
            case TIME -> time(longAt(row, at));
            case TIMESTAMP -> timestamp(longAt(row, at));
            case INSTANT -> instant(longAt(row, at));
        };
    }

    private static LocalDate date(int days) {
        if (days == Integer.MAX_VALUE || days == Integer.MIN_VALUE) {
            return days > 0 ? LocalDate.MAX : LocalDate.MIN;
        }
        return LocalDate.ofEpochDay(days + EPOCH_DAY);
    }

    private static Object time(long micros) {
        return micros == 86_400 * MICROS ? "24:00:00" : LocalTime.ofNanoOfDay(micros * 1000);
    }

    private static LocalDateTime timestamp(long micros) {
        if (isInfinite(micros)) {
            return micros > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
        }
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(micros, MICROS) + EPOCH_SECOND,
                (int) Math.floorMod(micros, MICROS) * 1000,
                ZoneOffset.UTC);
    }

    private static OffsetDateTime instant(long micros) {
        if (isInfinite(micros)) {
            return micros > 0 ? OffsetDateTime.MAX : OffsetDateTime.MIN;
        }
        return timestamp(micros).atOffset(ZoneOffset.UTC);
    }

    private static boolean isInfinite(long micros) {
        return micros == Long.MAX_VALUE || micros == Long.MIN_VALUE;
    }

    static int shortAt(byte[] row, int at) {
        return (short) SHORT.get(row, at);
    }

    public static int intAt(byte[] row, int at) {
        return (int) INT.get(row, at);
    }

    public static long longAt(byte[] row, int at) {
        return (long) LONG.get(row, at);
    }
}
