package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.jdbc.internal.columns.ExactRead;
import io.clusterboost.jdbc.internal.columns.LostText;
import io.clusterboost.jdbc.internal.columns.OtherValues;
import io.clusterboost.jdbc.internal.dialect.ColumnTypes;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.internal.convert.Conversion;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.readers.internal.query.ResultColumn;
import io.clusterboost.readers.internal.query.Selection;
import io.clusterboost.readers.internal.values.Zones;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column's values, and gives them the type of their place in the item.
 *
 * @param exact null where the driver's getter loses nothing
 */
record ColumnReader(ResultColumn column, @Nullable ExactRead exact, Conversion conversion, Class<?> wanted) {

    /**
     * @param direct whether the target is a column of the table that the values go to, with no user's code between
     * @param intoMap whether the item is a map, which carries values on to another column
     */
    static ColumnReader of(
            Selection selection,
            ResultColumn source,
            Column target,
            boolean direct,
            boolean intoMap,
            @Nullable ZoneId zone) {
        ColumnTypes types = selection.dialect().types();
        String place = selection.name() + ", column " + source.name() + ": ";
        if (!types.isKnown(source.jdbcType(), source.typeName())) {
            throw new BadDataException(place + "values of type " + source.typeName() + " cannot be read without loss."
                    + " Read a query that casts the column to another type, or list it in the setting ignore.");
        }
        OtherValues others = types.otherValues(source.type(), source.typeName());
        boolean instants = source.type() == OffsetDateTime.class || others == OtherValues.INSTANTS;
        Class<?> wanted =
                direct && instants && target.alsoHolds() == OtherValues.INSTANTS ? OffsetDateTime.class : target.type();
        ResultColumn column = source.readFor(selection.dialect(), wanted);
        ExactRead exact = selection
                .lostAsText(source, intoMap)
                .map(LostText::refusal)
                .or(() -> types.exactRead(
                        new Sql(selection.dataSource()),
                        selection.dialect().quote(source.name()),
                        column.type(),
                        source.typeName(),
                        wanted))
                .orElse(null);
        Class<?> type = exact == null ? column.type() : exact.type();
        Conversion usual;
        try {
            usual = Zones.between(type, wanted, zone);
        } catch (BadDataException misfit) {
            throw new BadDataException(place + misfit.getMessage());
        }
        Conversion conversion = others == OtherValues.NONE
                ? usual
                : value -> target.alsoHolds().test(value)
                        ? value
                        : type.isInstance(value) ? usual.apply(value) : other(value, wanted, zone);
        return new ColumnReader(column, exact, conversion, wanted);
    }

    /** Converts a value that the column's Java type cannot hold. */
    private static Object other(Object value, Class<?> wanted, @Nullable ZoneId zone) {
        String problem = value instanceof OffsetDateTime
                ? "is in an hour that occurs twice, so its local time would stand for another instant."
                        + " Read it as an Instant, or set the zone."
                : "is no " + wanted.getSimpleName() + ". Read it as a String.";
        Class<?> type = value.getClass();
        return (zone == null ? Conversions.find(type, wanted) : Conversions.find(type, wanted, zone))
                .orElseThrow(() -> new BadValueException(value, problem))
                .apply(value);
    }

    /** What to select in place of the column; null for the column itself. */
    @Nullable
    String expression() {
        return exact == null ? null : exact.expression();
    }

    @Nullable
    Object read(ResultSet row, int at) throws SQLException {
        return exact == null ? column.read(row, at) : exact.getter().from(row, at);
    }
}
