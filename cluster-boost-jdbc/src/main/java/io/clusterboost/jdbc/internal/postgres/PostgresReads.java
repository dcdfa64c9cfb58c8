package io.clusterboost.jdbc.internal.postgres;

import io.clusterboost.jdbc.internal.columns.KeyFit;
import io.clusterboost.jdbc.internal.dialect.KeyJoins;
import io.clusterboost.jdbc.internal.dialect.Reads;
import io.clusterboost.jdbc.internal.dialect.Undo;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.jdbc.core.SqlParameterValue;

/** Reading from PostgreSQL. */
final class PostgresReads extends Reads {

    private static final Pattern PLANNED_ROWS = Pattern.compile(" rows=(\\d{1,18}) ");

    /** An extension's type has a plain name only while its operators are on the search path, as paging needs them. */
    private static final Pattern KEY_TYPES = Pattern.compile("bool|int[248]|(small|big)?serial|oid|float[48]"
            + "|text|varchar|bpchar|name|citext|ltree|uuid|bytea|date|time|timestamp|timestamptz|interval"
            + "|inet|cidr|macaddr8?|pg_lsn|(int4|int8|num|date|ts|tstz)range");

    /** The driver calls an enum a varchar. NaN sorts after all numbers. */
    @Override
    public KeyFit keyFit(String column, int jdbcType, String typeName, int size) {
        return typeName.equals("numeric")
                ? KeyFit.exceptWhere(column + " > 1e1000 or " + column + " < -1e1000", "NaN or an infinity")
                : KeyFit.onlyIf(
                        jdbcType == Types.VARCHAR || KEY_TYPES.matcher(typeName).matches());
    }

    /** Told the limit, a planner without statistics takes the range for shorter, and sorts all of it for each page. An
     * unknown limit makes it read the index in order; the outer one keeps it from compiling the plan, and as a round
     * literal lets it keep one plan for all pages. */
    @Override
    public Page page(String ordered, String orderBy, long skip, long rows) {
        return new Page(
                "select * from (" + ordered + (skip == 0 ? "" : " offset ?") + " limit (select ?)) page" + orderBy
                        + " limit " + (Long.highestOneBit(Math.min(rows, Long.MAX_VALUE / 2)) << 1),
                skip == 0 ? List.of(rows) : List.of(skip, rows));
    }

    @Override
    public Object keyParameter(Object value) {
        return PostgresTypes.beforeChrist(value)
                .<Object>map(text -> new SqlParameterValue(Types.OTHER, text))
                .orElse(value);
    }

    @Override
    public boolean comparesRows() {
        return true;
    }

    @Override
    public boolean stepsThroughIndexes() {
        return true;
    }

    @Override
    public boolean foldsRepeatedKeys() {
        return true;
    }

    @Override
    public String lowerAscii(String column) {
        return "lower(" + column + " collate \"C\")";
    }

    @Override
    public Optional<Estimate> estimate(String query, boolean filtered) {
        return Optional.of(new Estimate("explain " + query, row -> {
            Matcher plan = PLANNED_ROWS.matcher(row.getString(1));
            return plan.find() ? Long.parseLong(plan.group(1)) : 0;
        }));
    }

    /** Outside a transaction, the driver ignores the fetch size and loads every row. */
    @Override
    public void allowPieces(Connection connection, boolean longLived, Consumer<Undo> undo) throws SQLException {
        if (connection.getAutoCommit()) {
            connection.setAutoCommit(false);
            undo.accept(() -> connection.setAutoCommit(true));
            undo.accept(connection::rollback);
        }
    }

    @Override
    public boolean switchesToBinary() {
        return true;
    }

    @Override
    public int textParameterType(int jdbcType) {
        return Types.OTHER;
    }

    @Override
    public KeyJoins keyJoins() {
        return new PostgresKeyJoins(this);
    }
}
