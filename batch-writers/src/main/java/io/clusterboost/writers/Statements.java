package io.clusterboost.writers;

import io.clusterboost.jdbc.Dialect;
import io.clusterboost.jdbc.TableColumn;
import io.clusterboost.jdbc.TableColumn.Filling;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spells the statements that write these fields, for each database. */
record Statements(TargetTable target, List<Field> fields) {

    Template insert() {
        return Template.takesManyRows(target.dialect())
                ? new Template(insertHead(), row(), "", fields, List.of())
                : Template.singleRow(insertHead() + row(), fields);
    }

    /** Inserts a row unless its key exists, and then either updates the other fields or does nothing. */
    Template merge(List<TableColumn> keyColumns, boolean update) {
        List<Field> key = fields.stream()
                .filter(field -> keyColumns.contains(field.column()))
                .toList();
        List<Field> updated = fields.stream()
                .filter(field -> update && !key.contains(field) && !isIdentity(field))
                .toList();
        return switch (target.dialect()) {
            case POSTGRESQL -> onConflict(key, updated);
            case MARIADB -> onDuplicateKey(key, updated);
            case H2, ORACLE -> merge(" t using dual", key, updated, "");
            case SQL_SERVER -> merge(" with (holdlock) t using (select 1 as one) s", key, updated, ";");
        };
    }

    /** Sets the fields, and raises the version, in the row that has the matched values. */
    String update(List<Field> matched, List<Field> version) {
        Function<Field, String> equation = field -> name(field) + " = " + placeholder(field);
        return "update " + target.sqlName() + " set " + join(fields, equation, ", ") + raising(version, "") + " where "
                + join(matched, equation, " and ");
    }

    /** The same for PostgreSQL, with an array for each of the fields and then of the matched ones. */
    String updateFromArrays(List<Field> matched, List<Field> version) {
        List<Field> all = Stream.concat(fields.stream(), matched.stream()).toList();
        return "update " + target.sqlName() + " t set "
                + join(fields, field -> name(field) + " = v." + name(field), ", ") + raising(version, "t.")
                + " from (select " + join(all, field -> "unnest(?) " + name(field), ", ") + ") v where "
                + join(matched, field -> "t." + name(field) + " = v." + name(field), " and ");
    }

    private String raising(List<Field> version, String table) {
        return join(version, field -> ", " + name(field) + " = " + table + name(field) + " + 1", "");
    }

    String columnList() {
        return " (" + join(fields, this::name, ", ") + ")";
    }

    private Template onConflict(List<Field> key, List<Field> updated) {
        String action = updated.isEmpty()
                ? "nothing"
                : "update set " + join(updated, field -> name(field) + " = excluded." + name(field), ", ");
        String tail = " on conflict (" + join(key, this::name, ", ") + ") do " + action;
        return new Template(insertHead(), row(), tail, fields, updated.isEmpty() ? List.of() : key);
    }

    /** The clause answers to every unique key. A clash on another key must fail, which the two-row subquery does. */
    private Template onDuplicateKey(List<Field> key, List<Field> updated) {
        String first = name(key.get(0));
        String sameKey = join(key, field -> name(field) + " = values(" + name(field) + ")", " and ");
        String tail = " on duplicate key update %s = if(%s, %s, (select %s union all select null))"
                        .formatted(first, sameKey, first, first)
                + join(updated, field -> ", " + name(field) + " = values(" + name(field) + ")", "");
        return new Template(insertHead(), row(), tail, fields, List.of());
    }

    private Template merge(String source, List<Field> key, List<Field> updated, String end) {
        Function<Field, String> equation = field -> name(field) + " = " + placeholder(field);
        String statement = "merge into " + target.sqlName() + source + " on ("
                + join(key, equation.andThen("t."::concat), " and ") + ")"
                + (updated.isEmpty() ? "" : " when matched then update set " + join(updated, equation, ", "))
                + " when not matched then insert" + columnList() + values() + row() + end;
        return Template.singleRow(
                statement, Stream.of(key, updated, fields).flatMap(List::stream).toList());
    }

    private String insertHead() {
        return "insert into " + target.sqlName() + columnList() + values();
    }

    /** An identity that the items give is kept, as COPY keeps it. */
    private String values() {
        boolean standard = target.dialect() == Dialect.POSTGRESQL || target.dialect() == Dialect.H2;
        return standard && fields.stream().anyMatch(Statements::isIdentity)
                ? " overriding system value values "
                : " values ";
    }

    private String row() {
        return "(" + join(fields, this::placeholder, ",") + ")";
    }

    /** H2 would otherwise store the text as one JSON string. */
    private String placeholder(Field field) {
        return target.dialect() == Dialect.H2 && field.column().typeName().equals("JSON") ? "? format json" : "?";
    }

    private String name(Field field) {
        return target.dialect().quote(field.name());
    }

    private static boolean isIdentity(Field field) {
        return field.column().filling() == Filling.IDENTITY;
    }

    private static String join(List<Field> some, Function<Field, String> spelling, String separator) {
        return some.stream().map(spelling).collect(Collectors.joining(separator));
    }
}
