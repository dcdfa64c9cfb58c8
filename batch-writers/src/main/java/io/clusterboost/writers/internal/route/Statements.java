package io.clusterboost.writers.internal.route;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.columns.TableColumn.Filling;
import io.clusterboost.jdbc.internal.dialect.Writes;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spells the statements that write these fields, for each database. */
public record Statements(TargetTable target, List<BoundColumn> fields) {

    Template insert() {
        return writes().takesManyRows()
                ? new Template(insertHead(), row(), "", fields, List.of())
                : Template.singleRow(insertHead() + row(), fields);
    }

    /** Inserts a row unless its key exists, and then either updates the other fields or does nothing. */
    Template merge(List<TableColumn> keyColumns, boolean update) {
        List<BoundColumn> key = fields.stream()
                .filter(field -> keyColumns.contains(field.column()))
                .toList();
        List<BoundColumn> updated = update ? updated(keyColumns) : List.of();
        List<BoundColumn> distinct = updated.isEmpty() || writes().takesRepeatedKeys() ? List.of() : key;
        return writes().onConflict(names(key), names(updated))
                .map(tail -> new Template(insertHead(), row(), tail, fields, distinct))
                .orElseGet(() -> mergeStatement(key, updated));
    }

    /** The fields that an upsert sets in a row that exists. */
    public List<BoundColumn> updated(List<TableColumn> key) {
        return fields.stream()
                .filter(field -> !key.contains(field.column()) && !isRowsNumber(field))
                .toList();
    }

    /** Sets the fields, and raises the version, in the row that has the matched values. */
    String update(List<BoundColumn> matched, List<BoundColumn> version) {
        Function<BoundColumn, String> equation = field -> name(field) + " = " + placeholder(field);
        return "update " + target.sqlName() + " set " + join(fields, equation, ", ") + raising(version, "") + " where "
                + join(matched, equation, " and ");
    }

    /** The same for PostgreSQL, with an array for each of the fields and then of the matched ones. */
    String updateFromArrays(List<BoundColumn> matched, List<BoundColumn> version) {
        List<BoundColumn> all = Stream.concat(fields.stream(), matched.stream()).toList();
        return "update " + target.sqlName() + " t set "
                + join(fields, field -> name(field) + " = v." + name(field), ", ") + raising(version, "t.")
                + " from (select " + join(all, field -> "unnest(?) " + name(field), ", ") + ") v where "
                + join(matched, field -> "t." + name(field) + " = v." + name(field), " and ");
    }

    /** Deletes the rows that have the fields' values. */
    String delete() {
        return "delete from " + target.sqlName() + " where "
                + join(fields, field -> name(field) + " = " + placeholder(field), " and ");
    }

    private String raising(List<BoundColumn> version, String table) {
        return join(version, field -> ", " + name(field) + " = " + table + name(field) + " + 1", "");
    }

    String columnList() {
        return " (" + join(fields, this::name, ", ") + ")";
    }

    private Template mergeStatement(List<BoundColumn> key, List<BoundColumn> updated) {
        Function<BoundColumn, String> equation = field -> name(field) + " = " + placeholder(field);
        String statement = writes().merge(
                        target.sqlName(),
                        " on ("
                                + join(key, equation.andThen("t."::concat), " and ") + ")"
                                + (updated.isEmpty()
                                        ? ""
                                        : " when matched then update set " + join(updated, equation, ", "))
                                + " when not matched then insert" + columnList() + values() + row());
        return Template.singleRow(
                statement, Stream.of(key, updated, fields).flatMap(List::stream).toList());
    }

    private String insertHead() {
        return "insert into " + target.sqlName() + columnList() + values();
    }

    /** An identity that the items give is kept, as COPY keeps it. */
    private String values() {
        return (fields.stream().anyMatch(Statements::isIdentity) ? writes().keepingIdentity() : "") + " values ";
    }

    private String row() {
        return "(" + join(fields, this::placeholder, ",") + ")";
    }

    private String placeholder(BoundColumn field) {
        return writes().placeholder(field.column());
    }

    private Writes writes() {
        return target.dialect().writes();
    }

    private List<String> names(List<BoundColumn> some) {
        return some.stream().map(this::name).toList();
    }

    private String name(BoundColumn field) {
        return target.dialect().quote(field.name());
    }

    /** Other rows know this one by its generated key, so an upsert by another key leaves that alone. */
    private boolean isRowsNumber(BoundColumn field) {
        return isIdentity(field) && target.table().key().contains(field.column());
    }

    private static boolean isIdentity(BoundColumn field) {
        return field.column().filling() == Filling.IDENTITY;
    }

    private static String join(List<BoundColumn> some, Function<BoundColumn, String> spelling, String separator) {
        return some.stream().map(spelling).collect(Collectors.joining(separator));
    }
}
