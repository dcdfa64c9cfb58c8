package io.clusterboost.jdbc.internal.mariadb;

import io.clusterboost.jdbc.internal.columns.Equality;
import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Constraints;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the catalog of MariaDB or MySQL. */
final class MariaDbConstraints extends Constraints {

    private static final String OF_TABLE = " where table_schema = ? and table_name = ?";

    /** Left out are the collations of one language, in which two ASCII letters may be the same. */
    private static final Pattern CASELESS = Pattern.compile(
            "latin1_swedish(_nopad)?_ci|[a-z0-9]+_(general|unicode|unicode_520|0900|uca1400)(_nopad)?(_a[is])?_c[is]");

    private record Part(String index, @Nullable String column, boolean whole) {}

    @Override
    public List<Unique> uniques(Sql sql, Table table) {
        List<Part> parts = sql.list(
                "select index_name, column_name, sub_part is null from information_schema.statistics" + OF_TABLE
                        + " and non_unique = 0 order by index_name, seq_in_index",
                row -> new Part(row.getString(1), row.getString(2), row.getBoolean(3)),
                table.schema(),
                table.name());
        return parts.stream()
                .collect(Collectors.groupingBy(Part::index, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(index -> unique(index, table))
                .toList();
    }

    /** A part with no column is an expression, which may look at any. */
    private static Unique unique(List<Part> parts, Table table) {
        List<String> columns =
                parts.stream().flatMap(part -> Stream.ofNullable(part.column())).toList();
        return columns.size() < parts.size()
                ? new Unique(table.columns().stream().map(TableColumn::name).toList(), false)
                : new Unique(columns, parts.stream().allMatch(Part::whole));
    }

    @Override
    public boolean refersToItself(Sql sql, Table table) {
        String query = "select 1 from information_schema.key_column_usage" + OF_TABLE
                + " and referenced_table_schema = table_schema and referenced_table_name = table_name";
        return sql.first(query, row -> true, table.schema(), table.name()).isPresent();
    }

    @Override
    public Equality equality(Sql sql, Table table, TableColumn column) {
        Sql.Row<Equality> described = row -> {
            String type = row.getString(1);
            String collation = Objects.requireNonNullElse(row.getString(3), "");
            String rule = table.dialect().name() + " " + row.getString(2) + " " + collation;
            if (type.equals("year")) {
                return new Equality(column, Equality.Kind.UNKNOWN, rule);
            }
            return type.matches("(var)?char|.*text")
                    ? new Equality(column, kindOf(type, collation), rule)
                    : Equality.byType(column, rule);
        };
        String query = "select data_type, column_type, collation_name from information_schema.columns" + OF_TABLE
                + " and column_name = ?";
        return sql.first(query, described, table.schema(), table.name(), column.name())
                .orElseGet(() -> super.equality(sql, table, column));
    }

    private static Equality.Kind kindOf(String type, String collation) {
        if (collation.endsWith("_bin")) {
            boolean exact = !type.equals("char") && collation.matches(".*_(nopad|0900)_bin");
            return exact ? Equality.Kind.EXACT : Equality.Kind.PADDED;
        }
        return CASELESS.matcher(collation).matches() ? Equality.Kind.CASELESS : Equality.Kind.UNKNOWN;
    }
}
