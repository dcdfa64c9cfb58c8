package io.clusterboost.failover;

import io.clusterboost.failover.app.Row;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Source and target as multisets, read with plain JDBC.
 *
 * @param missing rows of the source that the target lacks
 * @param doubled further copies of a source row
 * @param foreign rows of the target that equal no row of the source
 */
record Comparison(long sourceRows, long missing, long doubled, long foreign) {

    /** Each side is what follows {@code from} in a query. The source's ids are unique. */
    static Comparison of(DataSource source, String sourceRows, DataSource target, String targetRows) {
        try (Connection left = source.getConnection();
                Connection right = target.getConnection()) {
            return merge(ordered(left, sourceRows), ordered(right, targetRows));
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot compare " + targetRows + " with its source", e);
        }
    }

    private static Comparison merge(ResultSet source, ResultSet target) throws SQLException {
        long rows = 0;
        long missing = 0;
        long doubled = 0;
        long foreign = 0;
        Row written = next(target);
        for (Row expected; (expected = next(source)) != null; rows++) {
            long copies = 0;
            for (; written != null && written.id() <= expected.id(); written = next(target)) {
                if (written.equals(expected)) {
                    copies++;
                } else {
                    foreign++;
                }
            }
            missing += copies == 0 ? 1 : 0;
            doubled += Math.max(0, copies - 1);
        }
        for (; written != null; written = next(target)) {
            foreign++;
        }
        return new Comparison(rows, missing, doubled, foreign);
    }

    private static ResultSet ordered(Connection connection, String from) throws SQLException {
        connection.setAutoCommit(false);
        Statement statement = connection.createStatement();
        statement.setFetchSize(10_000);
        return statement.executeQuery("select id, label, amount from " + from + " order by id");
    }

    private static @Nullable Row next(ResultSet rows) throws SQLException {
        return rows.next() ? new Row(rows.getLong(1), rows.getString(2), rows.getBigDecimal(3)) : null;
    }

    Comparison plus(Comparison other) {
        return new Comparison(
                sourceRows + other.sourceRows,
                missing + other.missing,
                doubled + other.doubled,
                foreign + other.foreign);
    }

    boolean isExact() {
        return sourceRows > 0 && missing + doubled + foreign == 0;
    }

    void requireExact() {
        if (!isExact()) {
            throw new IllegalStateException("The target differs from its source, of " + this);
        }
    }

    @Override
    public String toString() {
        return "%,d rows: missing %d, doubled %d, foreign %d".formatted(sourceRows, missing, doubled, foreign);
    }
}
