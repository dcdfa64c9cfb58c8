package io.clusterboost.writers.internal.route;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.writers.BadItemException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says which column of a refused row is at fault. Databases differ in what they tell, so the row is first held
 * against the catalog, and then the error is searched for the columns' names.
 */
public record ColumnAtFault(List<BoundColumn> fields, List<TableColumn> columns, List<TableColumn> key) {

    private static final int MOST_SHOWN = 6;
    private static final Pattern PARAMETER = Pattern.compile("portal (?:\\S+ )?parameter \\$(\\d{1,4})");

    BadDataException explain(int index, Object item, SQLException error) {
        ErrorSummary complaint = ErrorSummary.of(error);
        for (BoundColumn field : fields) {
            Object value = field.valueOf(item);
            if (value == null && !field.column().nullable() && complaint.isAboutNull()) {
                String problem = "column " + field.name() + ": null is not allowed";
                return new BadItemException(index, problem, problem, error);
            }
            Optional<String> misfit = value == null ? Optional.empty() : misfit(field.column(), value, complaint);
            if (value != null && misfit.isPresent()) {
                return BadItemException.of(index, field.name(), new BadValueException(value, misfit.get()), error);
            }
        }
        for (TableColumn column : columns) {
            if (column.required()
                    && complaint.isAboutNull()
                    && !BoundColumn.columnsOf(fields).contains(column)) {
                return new BadDataException(
                        "The column " + column.name() + " needs a value, and the items have none.", error);
            }
        }
        List<BoundColumn> suspects = parameterIn(error).map(List::of).orElseGet(() -> suspects(complaint));
        String names = suspects.stream().map(BoundColumn::name).collect(Collectors.joining(", "));
        String values =
                suspects.stream().map(field -> show(field.valueOf(item))).collect(Collectors.joining(", "));
        String subject = (suspects.size() == 1 ? "column " : "columns ") + names + ": ";
        return new BadItemException(
                index,
                subject + values + " refused: " + complaint.text(),
                subject + "refused with SQL state " + complaint.state(),
                error);
    }

    /** PostgreSQL numbers a parameter that it cannot read. A table's statement has one for each field, in order. */
    private Optional<BoundColumn> parameterIn(SQLException error) {
        Matcher found = PARAMETER.matcher(String.valueOf(error.getMessage()));
        int index = !columns.isEmpty() && found.find() ? Integer.parseInt(found.group(1)) - 1 : -1;
        return index >= 0 && index < fields.size() ? Optional.of(fields.get(index)) : Optional.empty();
    }

    private List<BoundColumn> suspects(ErrorSummary complaint) {
        List<BoundColumn> named = fields.stream()
                .filter(field -> mentions(complaint.clues(), field.name()))
                .toList();
        List<BoundColumn> keyed = fields.stream()
                .filter(field -> complaint.clues().contains("PRIMARY") && key.contains(field.column()))
                .toList();
        // PostgreSQL names a constraint after its table and columns.
        List<BoundColumn> inConstraintName = fields.stream()
                .filter(field -> complaint.clues().contains("_" + field.name() + "_"))
                .toList();
        List<BoundColumn> likeliest = Stream.of(keyed, named, inConstraintName)
                .filter(some -> !some.isEmpty())
                .findFirst()
                .orElse(fields);
        return likeliest.stream().limit(MOST_SHOWN).toList();
    }

    private static boolean mentions(String text, String name) {
        return Pattern.compile("(?<![\\p{L}\\d_])" + Pattern.quote(name) + "(?![\\p{L}\\d_])")
                .matcher(text)
                .find();
    }

    private static Optional<String> misfit(TableColumn column, Object value, ErrorSummary complaint) {
        int size = column.size();
        if (value instanceof String text && size > 0 && complaint.state().equals("22001")) {
            boolean character = column.jdbcType() != Types.ARRAY && column.jdbcType() != Types.OTHER;
            return Optional.of("is longer than " + size + " characters")
                    .filter(unused -> character && text.codePointCount(0, text.length()) > size);
        }
        if (value instanceof BigDecimal number && size > 0 && complaint.state().startsWith("22")) {
            BigDecimal stored = number.precision() - number.scale() > size
                    ? number
                    : number.setScale(column.scale(), RoundingMode.HALF_UP);
            return Optional.of("has more than " + (size - column.scale()) + " digits before the point")
                    .filter(unused ->
                            number.signum() != 0 && stored.precision() - stored.scale() > size - column.scale());
        }
        return Optional.empty();
    }

    static String show(@Nullable Object value) {
        return value == null ? "null" : BadValueException.show(value);
    }
}
