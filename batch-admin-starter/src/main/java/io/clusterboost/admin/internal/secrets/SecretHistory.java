package io.clusterboost.admin.internal.secrets;

import io.clusterboost.jobs.internal.find.BatchTables;
import io.clusterboost.jobs.internal.parameters.Secrets;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Masks text of which only the time is known, and not the job: with the secrets of all jobs that ran about then. */
public final class SecretHistory {

    /** The job repository holds local times, each in the zone of the node that wrote it. */
    private static final Duration SLACK = Duration.ofHours(26);

    private static final String RAN_BETWEEN = " from #JOB_EXECUTION_PARAMS p"
            + " join #JOB_EXECUTION e on e.JOB_EXECUTION_ID = p.JOB_EXECUTION_ID"
            + " where (e.END_TIME is null or e.END_TIME >= ?) and e.CREATE_TIME <= ?";

    private final BatchTables tables;
    private final Secrets secrets;
    private final @Nullable Duration retention;

    public SecretHistory(BatchTables tables, Secrets secrets, @Nullable Duration retention) {
        this.tables = tables;
        this.secrets = secrets;
        this.retention = retention;
    }

    /** False if jobs that ran at this time may have been deleted, so that their secrets can no longer be found. */
    public boolean reaches(Instant time) {
        return retention == null || time.plus(retention).isAfter(Instant.now());
    }

    /** The mask for texts from this period, which their store cuts off at the given length. */
    public UnaryOperator<String> maskFor(Instant from, Instant to, int cutAt) {
        Timestamp earliest = Timestamp.from(from.minus(SLACK));
        Timestamp latest = Timestamp.from(to.plus(SLACK));
        List<String> values = tables
                .list("select distinct p.PARAMETER_NAME" + RAN_BETWEEN, row -> row.getString(1), earliest, latest)
                .stream()
                .filter(secrets::isSecret)
                // Not distinct: the database's collation may take two secrets for one.
                .flatMap(name -> tables
                        .list(
                                "select p.PARAMETER_VALUE" + RAN_BETWEEN + " and p.PARAMETER_NAME = ?",
                                row -> BatchTables.text(row, "PARAMETER_VALUE"),
                                earliest,
                                latest,
                                name)
                        .stream())
                .distinct()
                .toList();
        return text -> secrets.mask(text, values, cutAt);
    }
}
