package io.clusterboost.readers;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.postgresql.PGStatement;
import org.springframework.util.ClassUtils;

/** Has PostgreSQL send a result in binary from the first execution on. Its driver waits for the sixth, and parses text. */
final class BinaryTransfer {

    private static final boolean DRIVER_PRESENT =
            ClassUtils.isPresent("org.postgresql.PGStatement", BinaryTransfer.class.getClassLoader());

    private static final int AT_ONCE = -1;

    private BinaryTransfer() {}

    /** It takes a named statement, so it is left out where those are turned off, as behind PgBouncer. */
    static void request(PreparedStatement statement) throws SQLException {
        if (DRIVER_PRESENT && statement.isWrapperFor(PGStatement.class)) {
            PGStatement postgres = statement.unwrap(PGStatement.class);
            if (postgres.getPrepareThreshold() > 0) {
                postgres.setPrepareThreshold(AT_ONCE);
            }
        }
    }
}
