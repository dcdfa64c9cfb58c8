package io.clusterboost.jdbc.internal.connections;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Surroundings;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.util.Assert;

/** The time zone of a database's sessions. Most drivers take it from their JVM, so it can differ between nodes. */
public final class SessionZone {

    private static final Pattern PLAIN_NAME = Pattern.compile("[\\w/+:<>., -]+");

    private final Sql sql;
    private final Surroundings surroundings;
    private final String own;
    private final String wanted;

    private SessionZone(Sql sql, String own, String wanted) {
        Assert.state(
                PLAIN_NAME.matcher(own + wanted).matches(),
                () -> "Not the name of a time zone: " + own + " or " + wanted);
        this.sql = sql;
        this.surroundings = sql.dialect().surroundings();
        this.own = own;
        this.wanted = wanted;
    }

    /** The zone of this node's sessions; the empty text if the database has none. */
    public static String of(Sql sql) {
        return sql.dialect()
                .surroundings()
                .zoneQuery()
                .flatMap(query -> sql.first(query, Surroundings::text))
                .orElse("");
    }

    /** The way into the wanted zone. Empty if this node's sessions are in it anyway, or no zone is wanted. */
    public static Optional<SessionZone> toward(String wanted, Sql sql) {
        return Optional.of(wanted.isEmpty() ? "" : of(sql))
                .filter(own -> !own.isEmpty() && !own.equals(wanted))
                .map(own -> new SessionZone(sql, own, wanted));
    }

    /** Call within a transaction. The session is left as it was found. */
    public <T extends @Nullable Object> T during(Supplier<T> work) {
        Optional<String> local = surroundings.settingZoneInTransaction(wanted);
        sql.update(local.orElse(surroundings.settingZone(wanted)));
        try {
            return work.get();
        } finally {
            if (local.isEmpty()) {
                sql.update(surroundings.settingZone(own));
            }
        }
    }

    /** For reading: its connections are in the zone until they are closed, and join no transaction. */
    public DataSource dataSource() {
        return new DelegatingDataSource(sql.dataSource()) {

            @Override
            public Connection getConnection() throws SQLException {
                Connection borrowed = super.getConnection();
                try {
                    set(borrowed, wanted);
                } catch (SQLException failure) {
                    borrowed.close();
                    throw failure;
                }
                return restoringOnClose(borrowed);
            }
        };
    }

    private Connection restoringOnClose(Connection borrowed) {
        return (Connection) Proxy.newProxyInstance(
                SessionZone.class.getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("close") && !borrowed.isClosed()) {
                        try (borrowed) {
                            set(borrowed, own);
                        }
                    }
                    try {
                        return method.invoke(borrowed, arguments);
                    } catch (InvocationTargetException failure) {
                        throw failure.getTargetException();
                    }
                });
    }

    /** In a transaction of its own, since a rollback would take PostgreSQL's setting back. */
    private void set(Connection connection, String zone) throws SQLException {
        boolean inTransaction = !connection.getAutoCommit();
        if (inTransaction) {
            connection.rollback();
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute(surroundings.settingZone(zone));
        }
        if (inTransaction) {
            connection.commit();
        }
    }
}
