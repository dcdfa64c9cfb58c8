package io.clusterboost.jobs.internal.routine;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jobs.RoutineRun.Origin;
import io.clusterboost.jobs.RoutineRun.State;
import io.clusterboost.jobs.internal.due.Ledger;
import io.clusterboost.jobs.internal.due.Run;
import io.clusterboost.jobs.internal.find.BatchTables;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.util.List;

/** One routine's rows of {@code cb_routine_run}. None is ever deleted, or a backfill would run its date again. */
record RunTable(Sql sql, String routine) implements Ledger.Archive {

    private static final String ONE = " where routine_name = ? and business_date = ? and job_name = ?";
    private static final String SELECT = """
            select business_date, job_name, attempt, state, origin, job_instance_id, job_execution_id, started_at,
                   ended_at, note
            from cb_routine_run where routine_name = ? and\s""";
    private static final String INSERT = """
            insert into cb_routine_run (attempt, state, is_open, origin, job_instance_id, job_execution_id, started_at,
                ended_at, note, revision, routine_name, business_date, job_name, pulse)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)""";
    private static final String UPDATE = """
            update cb_routine_run set attempt = ?, state = ?, is_open = ?, origin = ?, job_instance_id = ?,
                job_execution_id = ?, started_at = ?, ended_at = ?, note = ?, revision = ?""" + ONE;

    /** A date is stored as a number such as 20270131, which no driver moves to another time zone. */
    static int numberOf(LocalDate date) {
        return date.getYear() * 10_000 + date.getMonthValue() * 100 + date.getDayOfMonth();
    }

    static LocalDate dateOf(int number) {
        return LocalDate.of(number / 10_000, number / 100 % 100, number % 100);
    }

    @Override
    public List<Run> between(LocalDate from, LocalDate to) {
        return sql.list(
                SELECT + "business_date between ? and ?", RunTable::read, routine, numberOf(from), numberOf(to));
    }

    List<Run> open() {
        return sql.list(SELECT + "is_open = 1", RunTable::read, routine);
    }

    List<Run> changedAfter(long revision) {
        return sql.list(SELECT + "revision > ?", RunTable::read, routine, revision);
    }

    /** A sign of life from the run's process. It is no part of the ledger, and so needs no revision. */
    void raisePulse(Run run) {
        sql.update("update cb_routine_run set pulse = pulse + 1" + ONE, routine, numberOf(run.date()), run.job());
    }

    long pulseOf(Run run) {
        return sql.first(
                        "select pulse from cb_routine_run" + ONE,
                        row -> row.getLong(1),
                        routine,
                        numberOf(run.date()),
                        run.job())
                .orElse(0L);
    }

    void write(Ledger ledger, long revision) {
        write(INSERT, ledger.addedRuns(), revision);
        write(UPDATE, ledger.replacedRuns(), revision);
    }

    private void write(String statement, List<Run> runs, long revision) {
        if (!runs.isEmpty()) {
            sql.connected(statement, connection -> {
                try (PreparedStatement prepared = connection.prepareStatement(statement)) {
                    for (Run run : runs) {
                        bind(prepared, run, revision);
                        prepared.addBatch();
                    }
                    return prepared.executeBatch();
                }
            });
        }
    }

    private void bind(PreparedStatement prepared, Run run, long revision) throws SQLException {
        Run.Launched launched = run.launched();
        prepared.setInt(1, run.attempt());
        prepared.setString(2, run.state().name());
        prepared.setInt(3, run.state().isOpen() ? 1 : 0);
        prepared.setString(4, run.origin().name());
        prepared.setObject(5, launched == null ? null : launched.instanceId(), Types.BIGINT);
        prepared.setObject(6, launched == null ? null : launched.executionId(), Types.BIGINT);
        prepared.setObject(7, launched == null ? null : launched.started(), Types.BIGINT);
        prepared.setObject(8, launched == null ? null : launched.ended(), Types.BIGINT);
        prepared.setString(9, run.note());
        prepared.setLong(10, revision);
        prepared.setString(11, routine);
        prepared.setInt(12, numberOf(run.date()));
        prepared.setString(13, run.job());
    }

    private static Run read(ResultSet row) throws SQLException {
        Long instanceId = BatchTables.optionalLong(row, "job_instance_id");
        return new Run(
                dateOf(row.getInt("business_date")),
                row.getString("job_name"),
                row.getInt("attempt"),
                State.valueOf(row.getString("state")),
                Origin.valueOf(row.getString("origin")),
                instanceId == null
                        ? null
                        : new Run.Launched(
                                instanceId,
                                row.getLong("job_execution_id"),
                                BatchTables.optionalLong(row, "started_at"),
                                BatchTables.optionalLong(row, "ended_at")),
                BatchTables.text(row, "note"));
    }
}
