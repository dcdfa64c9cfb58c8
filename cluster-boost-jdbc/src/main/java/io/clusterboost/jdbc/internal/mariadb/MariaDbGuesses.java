package io.clusterboost.jdbc.internal.mariadb;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import java.nio.charset.StandardCharsets;
import java.sql.Types;
import java.util.Optional;
import java.util.regex.Pattern;

/** The values that MariaDB and MySQL would store as something else, even in strict mode. */
final class MariaDbGuesses {

    private static final Pattern WITH_DATE =
            Pattern.compile("\\s*(\\d+([^\\d\\s:]\\d+){2}|\\d{8}|(\\d+:){3}|\\d{6}T).*");

    private MariaDbGuesses() {}

    static Optional<String> objectionTo(Object value, TableColumn column) {
        if (value instanceof Integer year
                && year > 0
                && year < 100
                && column.typeName().equalsIgnoreCase("year")) {
            return Optional.of("is a year without its century. Give all four digits.");
        }
        if (!(value instanceof String text)) {
            return Optional.empty();
        }
        if (column.jdbcType() == Types.TIME && WITH_DATE.matcher(text).matches()) {
            return Optional.of("has a date, which the column would drop. Give the time alone.");
        }
        if (MariaDbLabels.isTakenForPosition(text, column)) {
            return Optional.of("is none of the column's labels. Give the label, and not its position.");
        }
        return overflows(text, column)
                ? Optional.of("is too long for the type " + column.typeName())
                : Optional.empty();
    }

    /** The length of a {@code text} is in bytes, and white space beyond it is cut off. */
    private static boolean overflows(String text, TableColumn column) {
        return !text.isEmpty()
                && text.length() > column.size() / 4
                && Character.isWhitespace(text.charAt(text.length() - 1))
                && column.typeName().matches("(?i)(tiny|medium)?text")
                && text.getBytes(StandardCharsets.UTF_8).length > column.size();
    }
}
