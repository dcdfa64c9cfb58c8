package io.clusterboost.steps.internal.crew;

import io.clusterboost.jdbc.internal.dialect.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import javax.sql.DataSource;

/** Tells the databases that are across a network, and asks each only once. Thread-safe. */
final class Distances {

    private static final Duration FAR = Duration.ofNanos(750_000);

    /** A busy machine delays some answers, and a network all. */
    private static final int MOST_PINGS = 8;

    private final Map<DataSource, Boolean> far = Collections.synchronizedMap(new WeakHashMap<>());

    boolean isFar(DataSource database) {
        Boolean known = far.get(database);
        if (known == null) {
            known = new Sql(database).connected("", Distances::answersSlowly);
            far.put(database, known);
        }
        return known;
    }

    private static boolean answersSlowly(Connection connection) throws SQLException {
        for (int ping = 0; ping < MOST_PINGS; ping++) {
            long started = System.nanoTime();
            if (!connection.isValid(0) || System.nanoTime() - started < FAR.toNanos()) {
                return false;
            }
        }
        return true;
    }
}
