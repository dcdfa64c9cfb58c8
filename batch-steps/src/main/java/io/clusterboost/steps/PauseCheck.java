package io.clusterboost.steps;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.steps.internal.pause.StandbyLag;
import java.time.Duration;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * Says whether a step should wait. The step's manager asks about once a second, on a thread of its own. A check that
 * throws or does not answer holds the step too.
 */
@FunctionalInterface
public interface PauseCheck {

    /** Why the step should wait, for those who watch it; empty if it may go on. */
    Optional<String> reasonToPause() throws Exception;

    /** Holds the step while a PostgreSQL standby is more than this far behind its primary. It needs no special right. */
    static PauseCheck standbyLag(DataSource primary, DataSource standby, Duration limit) {
        return new StandbyLag(new Sql(primary), new Sql(standby), limit);
    }
}
