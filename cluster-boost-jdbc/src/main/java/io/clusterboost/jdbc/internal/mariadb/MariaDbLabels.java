package io.clusterboost.jdbc.internal.mariadb;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** MariaDB and MySQL take a number that is no label of an enum or a set for a position, and store the label there. */
final class MariaDbLabels {

    private static final Pattern NUMBER = Pattern.compile("\\s*[+-]?\\d+");
    private static final Pattern NUMERIC_LABEL = Pattern.compile("[(,]'(" + NUMBER + ")'(?=[,)])");

    private MariaDbLabels() {}

    static boolean hasLabels(TableColumn column) {
        return column.typeName().equalsIgnoreCase("enum") || column.typeName().equalsIgnoreCase("set");
    }

    /** @param type as the catalog spells it, such as {@code enum('a','1')} */
    static Set<String> numericIn(String type) {
        return NUMERIC_LABEL
                .matcher(type)
                .results()
                .map(label -> label.group(1))
                .collect(Collectors.toSet());
    }

    static boolean isTakenForPosition(String text, TableColumn column) {
        return hasLabels(column)
                && NUMBER.matcher(text.stripTrailing()).matches()
                && !column.numericLabels().contains(text.stripTrailing());
    }
}
