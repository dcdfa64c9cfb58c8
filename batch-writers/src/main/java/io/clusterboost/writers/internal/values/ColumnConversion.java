package io.clusterboost.writers.internal.values;

import io.clusterboost.jdbc.internal.columns.OtherValues;
import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.ColumnTypes;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.convert.Conversion;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.mapping.internal.convert.DriverValues;
import io.clusterboost.mapping.internal.convert.RunZone;
import java.math.BigDecimal;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives a value of any class the Java type of its column. The way is chosen once for each class. */
public final class ColumnConversion implements Conversion {

    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    private static final Set<Class<?>> INSTANTS = Set.of(Instant.class, OffsetDateTime.class, ZonedDateTime.class);

    private static final Set<Integer> WITH_LENGTH = Set.of(Types.CHAR, Types.VARCHAR, Types.NVARCHAR);

    private final TableColumn column;
    private final Class<?> type;
    private final ColumnTypes types;
    private final int longest;
    private final @Nullable ArrayElements elements;
    private final Map<Class<?>, Conversion> byClass = new ConcurrentHashMap<>();

    public ColumnConversion(TableColumn column, Dialect dialect) {
        this.column = column;
        this.type = column.javaType();
        this.types = dialect.types();
        this.longest = longestIn(column);
        this.elements = ArrayElements.of(column).orElse(null);
    }

    /** The characters that the column holds; the greatest integer if it has no such limit. */
    public static int longestIn(TableColumn column) {
        return WITH_LENGTH.contains(column.jdbcType()) && column.size() > 0 ? column.size() : Integer.MAX_VALUE;
    }

    @Override
    public Object apply(Object value) {
        Object typed = typed(value);
        if (typed instanceof String text && text.length() > longest && losesItsEnd(text)) {
            throw new BadValueException(
                    text,
                    "is longer than " + longest + " characters with the white space at its end. Strip that first.");
        }
        if (elements != null && typed instanceof String literal) {
            elements.check(literal);
        }
        return typed;
    }

    /** A server refuses any other text that is too long. Blanks after a {@code char} are only its padding. */
    private boolean losesItsEnd(String text) {
        int[] excess = text.codePoints().skip(longest).toArray();
        return IntStream.of(excess).allMatch(Character::isWhitespace)
                && IntStream.of(excess).anyMatch(each -> each != ' ' || column.jdbcType() != Types.CHAR);
    }

    private Object typed(Object value) {
        if (value.getClass() == type) {
            return value;
        }
        Conversion known = byClass.get(value.getClass());
        return (known != null ? known : byClass.computeIfAbsent(value.getClass(), this::choose)).apply(value);
    }

    private Conversion choose(Class<?> from) {
        OtherValues others = types.otherValues(column);
        if (others == OtherValues.INSTANTS && INSTANTS.contains(from)) {
            return Conversions.between(from, OffsetDateTime.class);
        }
        Conversion usual = chooseUsual(from);
        return others == OtherValues.NONE ? usual : value -> others.test(value) ? value : usual.apply(value);
    }

    private Conversion chooseUsual(Class<?> from) {
        if (type == Object.class) {
            return from == String.class ? ColumnConversion::noArray : DriverValues::of;
        }
        if (types.hasArrayLiterals()
                && column.jdbcType() == Types.ARRAY
                && (from.isArray() || Collection.class.isAssignableFrom(from))) {
            return ArrayLiteral::of;
        }
        if (types.hasInfiniteDecimals()
                && type == BigDecimal.class
                && (from == Double.class || from == Float.class || from == String.class)) {
            Conversion finite = Conversions.between(from, type);
            return value ->
                    NOT_FINITE.contains(value.toString()) ? Double.valueOf(value.toString()) : finite.apply(value);
        }
        // Between a local time and an instant, a plain INSERT on the manager would take its JVM's zone.
        return RunZone.conversion(from, type)
                .or(() -> driversOwn(from))
                .orElseThrow(() -> new BadDataException("A %s cannot be written to the column %s, of type %s."
                        .formatted(from.getSimpleName(), column.name(), column.typeName())));
    }

    /** The database would store an array with the whole text as its one element. */
    private static Object noArray(Object text) {
        throw new BadValueException(text, "is text, and the column takes a Java array or collection");
    }

    /** The driver's objects for JSON, intervals, arrays and the like print in the server's notation. */
    private Optional<Conversion> driversOwn(Class<?> from) {
        return type == String.class && from.getName().startsWith("org.postgresql.")
                ? Optional.of(Object::toString)
                : Optional.empty();
    }

    /** Drivers would store a question mark for half of a surrogate pair. */
    public static String requireWellFormed(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (Character.isSurrogate(text.charAt(at)) && Character.isBmpCodePoint(text.codePointAt(at++))) {
                throw new BadValueException(text, "holds half of a surrogate pair, which is not a character");
            }
        }
        return text;
    }
}
