package io.clusterboost.readers.internal.query;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Set;
import java.util.UUID;
import org.postgresql.PGStatement;
import org.springframework.util.ClassUtils;

/**
 * Settles whether PostgreSQL sends a result in binary. Left alone, its driver parses text for five executions and then
 * changes over, after which some values are spelled differently, and a user's getters convert differently.
 */
public final class BinaryTransfer {

    /** The driver remembers the format by the statement's text, so one that must stay text has a text of its own. */
    static final String AS_TEXT = " /* as text */";

    public static final boolean DRIVER_PRESENT =
            ClassUtils.isPresent("org.postgresql.PGStatement", BinaryTransfer.class.getClassLoader());

    private static final Set<Class<?>> EXACT = Set.of(
            Boolean.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigDecimal.class,
            byte[].class,
            UUID.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            OffsetDateTime.class);

    private static final int AT_ONCE = -1;
    private static final int NEVER = 0;

    private BinaryTransfer() {}

    /** Whether {@link ResultColumn#read} gives the same in either format. */
    public static boolean isExactFor(ResultColumn column) {
        return EXACT.contains(column.type())
                || column.jdbcType() == Types.VARCHAR
                || column.jdbcType() == Types.CHAR
                || column.typeName().startsWith("json");
    }

    /** Binary takes a named statement, so it is left out where those are turned off, as behind PgBouncer. */
    static void choose(PreparedStatement statement, boolean binary) throws SQLException {
        if (DRIVER_PRESENT && statement.isWrapperFor(PGStatement.class)) {
            PGStatement postgres = statement.unwrap(PGStatement.class);
            if (postgres.getPrepareThreshold() > 0) {
                postgres.setPrepareThreshold(binary ? AT_ONCE : NEVER);
            }
        }
    }
}
