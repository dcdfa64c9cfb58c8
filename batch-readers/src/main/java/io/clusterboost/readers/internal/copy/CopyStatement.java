package io.clusterboost.readers.internal.copy;

import io.clusterboost.jdbc.internal.statements.SqlText;
import io.clusterboost.readers.internal.query.BinaryTransfer;
import io.clusterboost.readers.internal.query.Clause;
import io.clusterboost.readers.internal.query.ResultColumn;
import io.clusterboost.readers.internal.query.Selection;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.SqlParameterValue;

/**
 * A query as a {@code COPY}, which takes no parameters. A range's bounds must still never become SQL, so a prepared
 * statement first binds them to settings that end with the transaction, and the {@code COPY} reads those.
 *
 * @param types the SQL type of each of the query's values
 */
public record CopyStatement(Clause query, List<String> types) {

    /** The types of keys whose text says all, whatever the session's settings. */
    private static final Map<Class<?>, String> KEY_TYPES = Map.of(
            Long.class,
            "int8",
            Integer.class,
            "int4",
            Boolean.class,
            "bool",
            BigDecimal.class,
            "numeric",
            UUID.class,
            "uuid",
            byte[].class,
            "bytea",
            LocalDate.class,
            "date",
            LocalDateTime.class,
            "timestamp",
            OffsetDateTime.class,
            "timestamptz");

    private static final Set<String> TEXT_TYPES = Set.of("text", "varchar", "bpchar");

    /** What the driver rewrites, or might read in another way than {@link SqlText} does. */
    private static final Pattern LEFT_TO_THE_DRIVER = Pattern.compile("[\\\\{$;`]|\\?\\?|/\\*");

    /**
     * Whether the selection's queries may be copied. A user's parameters stay with a prepared statement, as the
     * planner must see their values to use a partial index or the start of a pattern.
     */
    public static boolean suits(Selection selection) {
        return selection.dialect().writes().hasBinaryCopy()
                && BinaryTransfer.DRIVER_PRESENT
                && selection.verbatim() == null
                && Stream.of(selection.from(), selection.filter())
                        .allMatch(part -> part.values().isEmpty()
                                && !LEFT_TO_THE_DRIVER.matcher(part.text()).find())
                && selection.key().parts().stream().allMatch(part -> isKeyType(part.column()));
    }

    private static boolean isKeyType(ResultColumn column) {
        return KEY_TYPES.containsKey(column.type()) || TEXT_TYPES.contains(column.typeName());
    }

    /** Empty if a bound has no known type, as a date before Christ has not. */
    static Optional<CopyStatement> of(Clause query) {
        List<String> types = query.values().stream()
                .flatMap(value -> Stream.ofNullable(typeOf(value)))
                .toList();
        long places =
                SqlText.code(query.text()).chars().filter(each -> each == '?').count();
        return types.size() == query.values().size() && places == types.size()
                ? Optional.of(new CopyStatement(query, types))
                : Optional.empty();
    }

    private static @Nullable String typeOf(@Nullable Object value) {
        if (value instanceof SqlParameterValue text) {
            return TEXT_TYPES.contains(String.valueOf(text.getTypeName())) ? text.getTypeName() : null;
        }
        return value == null ? null : KEY_TYPES.get(value.getClass());
    }

    /**
     * Makes the settings and locks the tables, so that their columns keep their types. Its one row has the query's
     * columns, and then whether statements have a time limit.
     */
    Clause preparation() {
        StringBuilder settings = new StringBuilder();
        for (int at = 0; at < types.size(); at++) {
            settings.append(", set_config(")
                    .append(setting(at))
                    .append(", cast(")
                    .append(cast("?", at))
                    .append(" as text), true)");
        }
        List<@Nullable Object> values = new ArrayList<>(query.values());
        values.addAll(query.values());
        return new Clause(
                "select cb_none.*, current_setting('statement_timeout') <> '0'" + settings
                        + " from (select) cb_one left join (select * from (" + query.text()
                        + ") cb_rows limit 0) cb_none on true",
                values);
    }

    /** Takes, for each of the query's columns, whether it is wanted in the text that the server shows for it. */
    String copy(List<Boolean> asText) {
        String rows = withSettings();
        if (asText.contains(true)) {
            StringJoiner names = new StringJoiner(", ");
            StringJoiner list = new StringJoiner(", ");
            for (int at = 0; at < asText.size(); at++) {
                String name = "c" + at;
                names.add(name);
                // A cast spells some types in its own way, and 'is null' also holds for a row of nulls.
                list.add(asText.get(at) ? "case num_nulls(%1$s) when 0 then concat(%1$s) end".formatted(name) : name);
            }
            rows = "select " + list + " from (" + rows + ") cb_rows (" + names + ")";
        }
        return "copy (" + rows + ") to stdout (format binary)";
    }

    private String withSettings() {
        String code = SqlText.code(query.text());
        StringBuilder text = new StringBuilder();
        int from = 0;
        for (int at = 0; at < types.size(); at++) {
            int place = code.indexOf('?', from);
            text.append(query.text(), from, place).append(cast("current_setting(" + setting(at) + ")", at));
            from = place + 1;
        }
        return text.append(query.text().substring(from)).toString();
    }

    private String cast(String value, int at) {
        return "cast(" + value + " as pg_catalog." + types.get(at) + ")";
    }

    private static String setting(int at) {
        return "'clusterboost.value_" + at + "'";
    }
}
