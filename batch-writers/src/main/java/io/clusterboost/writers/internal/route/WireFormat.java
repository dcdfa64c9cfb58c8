package io.clusterboost.writers.internal.route;

import static io.clusterboost.mapping.internal.wire.WireType.EPOCH_DAY;
import static io.clusterboost.mapping.internal.wire.WireType.EPOCH_SECOND;
import static io.clusterboost.mapping.internal.wire.WireType.MICROS;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.wire.WireType;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** PostgreSQL's binary form of each type that we know. Lengths, scales and domains are the server's to apply. */
enum WireFormat {
    BOOLEAN(Boolean.class, Oid.BOOL, Oid.BOOL_ARRAY, "boolsend"),
    INTEGER(Integer.class, Oid.INT4, Oid.INT4_ARRAY, "int4send"),
    SMALLINT(Integer.class, Oid.INT2, Oid.INT2_ARRAY, "int2send"),
    BIGINT(Long.class, Oid.INT8, Oid.INT8_ARRAY, "int8send"),
    REAL(Float.class, Oid.FLOAT4, Oid.FLOAT4_ARRAY, "float4send"),
    DOUBLE(Double.class, Oid.FLOAT8, Oid.FLOAT8_ARRAY, "float8send"),
    NUMERIC(BigDecimal.class, Oid.NUMERIC, Oid.NUMERIC_ARRAY, "numeric_send"),
    TEXT(String.class, Oid.TEXT, Oid.TEXT_ARRAY, "textsend", "varcharsend", "bpcharsend", "citextsend"),
    /** Each enum has an array type of its own. */
    LABEL(String.class, Oid.UNSPECIFIED, Oid.UNSPECIFIED, "enum_send"),
    JSON(String.class, Oid.JSON, Oid.JSON_ARRAY, "json_send"),
    JSONB(String.class, Oid.JSONB, Oid.JSONB_ARRAY, "jsonb_send"),
    BYTES(byte[].class, Oid.BYTEA, Oid.BYTEA_ARRAY, "byteasend"),
    UNIQUE_ID(UUID.class, Oid.UUID, Oid.UUID_ARRAY, "uuid_send"),
    DATE(LocalDate.class, Oid.DATE, Oid.DATE_ARRAY, "date_send"),
    TIME(LocalTime.class, Oid.TIME, Oid.TIME_ARRAY, "time_send"),
    TIMESTAMP(LocalDateTime.class, Oid.TIMESTAMP, Oid.TIMESTAMP_ARRAY, "timestamp_send"),
    INSTANT(OffsetDateTime.class, Oid.TIMESTAMPTZ, Oid.TIMESTAMPTZ_ARRAY, "timestamptz_send");

    private static final int LAST_YEAR = 5_874_897;

    private static final int JSONB_VERSION = 1;

    final int oid;
    final int arrayOid;
    private final Class<?> javaType;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<String> sendFunctions;

    WireFormat(Class<?> javaType, int oid, int arrayOid, String... sendFunctions) {
        this.oid = oid;
        this.arrayOid = arrayOid;
        this.javaType = javaType;
        this.sendFunctions = Set.of(sendFunctions);
    }

    static Optional<WireFormat> of(@Nullable String sendFunction, TableColumn column) {
        // A refcursor is sent as text is, but an array of text does not become one.
        return Arrays.stream(values())
                .filter(format -> !column.typeName().equals("refcursor"))
                .filter(format -> sendFunction != null && format.sendFunctions.contains(sendFunction))
                .filter(format -> format.javaType == column.javaType())
                .findFirst();
    }

    /** The format of the type that the driver gives a parameter of this class. */
    static Optional<WireFormat> of(Class<?> type) {
        return Arrays.stream(values()).filter(format -> format.javaType == type).findFirst();
    }

    /** The format that a value has within an array of a type that we know. */
    WireFormat inArray() {
        return this == LABEL ? TEXT : this;
    }

    /** Whether decoding a field of this type, and writing its value, gives the field's bytes again. */
    boolean takes(WireType type) {
        return type.oid() == oid || (type == WireType.TEXT && (this == LABEL || this == JSON));
    }

    /** Writes one item's value with its length, as both COPY and an array have it. */
    void write(BoundColumn field, ChunkRows rows, int index, CopyBuffer out) {
        try {
            Object value = field.valueOf(rows.item(index));
            if (value == null) {
                out.putInt(CopyBuffer.NONE);
            } else {
                int start = out.beginField();
                write(value, out);
                out.endField(start);
            }
        } catch (BadValueException misfit) {
            throw field.refusal(index, misfit);
        }
    }

    private void write(Object value, CopyBuffer out) {
        switch (this) {
            case BOOLEAN -> out.putByte((Boolean) value ? 1 : 0);
            case SMALLINT -> out.putShort(small((Integer) value));
            case INTEGER -> out.putInt((Integer) value);
            case BIGINT -> out.putLong((Long) value);
            case REAL -> out.putInt(Float.floatToIntBits((Float) value));
            case DOUBLE -> out.putLong(Double.doubleToLongBits((Double) value));
            case NUMERIC -> NumericFormat.write((Number) value, out);
            case TEXT, LABEL, JSON -> out.putText((String) value);
            case JSONB -> {
                out.putByte(JSONB_VERSION);
                out.putText((String) value);
            }
            case BYTES -> out.putBytes((byte[]) value);
            case UNIQUE_ID -> {
                out.putLong(((UUID) value).getMostSignificantBits());
                out.putLong(((UUID) value).getLeastSignificantBits());
            }
            case DATE -> out.putInt(days((LocalDate) value));
            // The only text that gets here is 24:00.
            case TIME -> out.putLong(value instanceof LocalTime time ? micros(time.toNanoOfDay()) : 86_400 * MICROS);
            case TIMESTAMP -> out.putLong(micros((LocalDateTime) value, ZoneOffset.UTC));
            case INSTANT ->
                out.putLong(micros(((OffsetDateTime) value).toLocalDateTime(), ((OffsetDateTime) value).getOffset()));
        }
    }

    private static int small(int value) {
        if (value != (short) value) {
            throw new BadValueException(value, "is not between " + Short.MIN_VALUE + " and " + Short.MAX_VALUE);
        }
        return value;
    }

    /** Java's first and last dates stand for the infinities, as they do for the driver. */
    private static int days(LocalDate date) {
        if (Math.abs(date.getYear()) <= LAST_YEAR) {
            return (int) (date.toEpochDay() - EPOCH_DAY);
        }
        if (date.equals(LocalDate.MAX) || date.equals(LocalDate.MIN)) {
            return date.getYear() > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE;
        }
        throw new BadValueException(date, "is out of range");
    }

    private static long micros(LocalDateTime time, ZoneOffset offset) {
        long seconds = time.toEpochSecond(offset) - EPOCH_SECOND;
        if (Math.abs(seconds) < Long.MAX_VALUE / MICROS) {
            return seconds * MICROS + micros(time.get(ChronoField.NANO_OF_SECOND));
        }
        if (time.equals(LocalDateTime.MAX) || time.equals(LocalDateTime.MIN)) {
            return seconds > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
        }
        throw new BadValueException(time, "is out of range");
    }

    /** The type has no nanoseconds. An INSERT rounds them half up. */
    private static long micros(long nanos) {
        return (nanos + 500) / 1000;
    }
}
