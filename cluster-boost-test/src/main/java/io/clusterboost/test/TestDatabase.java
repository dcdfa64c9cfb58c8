package io.clusterboost.test;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.test.internal.process.Ports;
import io.clusterboost.test.internal.process.RandomNames;
import io.clusterboost.test.internal.server.Engine;
import io.clusterboost.test.internal.server.H2Engine;
import io.clusterboost.test.internal.server.SharedServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import javax.sql.DataSource;

/** A throwaway database and one way to reach it. The JDBC driver is the caller's to bring. Thread-safe. */
public final class TestDatabase implements AutoCloseable {

    private final Engine engine;
    private final String name;
    private final HikariDataSource pool = new HikariDataSource();
    private final List<Consumer<TestDatabase>> closers = new CopyOnWriteArrayList<>();

    TestDatabase(Engine engine, String name, String url, String username, String password) {
        this.engine = engine;
        this.name = name;
        pool.setJdbcUrl(url);
        pool.setUsername(username);
        pool.setPassword(password);
        pool.setMinimumIdle(0);
        pool.setMaximumPoolSize(16);
    }

    /** A new empty database on the PostgreSQL server that this JVM's tests share. */
    public static TestDatabase postgres() {
        return SharedServer.POSTGRES.get().createDatabase();
    }

    /** A new empty database on the MariaDB server that this JVM's tests share. MariaDB must be installed. */
    public static TestDatabase mariadb() {
        return SharedServer.MARIADB.get().createDatabase();
    }

    /** A new empty database on the MySQL server that this JVM's tests share. See {@link DatabaseServer#mysql}. */
    public static TestDatabase mysql() {
        return SharedServer.MYSQL.get().createDatabase();
    }

    /** A new empty database in this JVM's memory. For one that other processes reach, see {@link DatabaseServer#h2}. */
    public static TestDatabase h2() {
        String name = RandomNames.random("db");
        TestDatabase database =
                new TestDatabase(new H2Engine(), name, "jdbc:h2:mem:" + name, "tester", RandomNames.random("pw"));
        // Said in the URL, it would be repeated for each connection, which only an administrator may do.
        database.execute("set db_close_delay -1");
        return database.onClose(closed -> closed.execute("shutdown"));
    }

    public String name() {
        return name;
    }

    public String url() {
        return pool.getJdbcUrl();
    }

    public String username() {
        return pool.getUsername();
    }

    public String password() {
        return pool.getPassword();
    }

    /** A pool of up to 16 connections, opened as they are needed. */
    public DataSource dataSource() {
        return pool;
    }

    /** {@code spring.datasource.url}, {@code username} and {@code password}, each as {@code name=value}. */
    public String[] springProperties() {
        return new String[] {
            "spring.datasource.url=" + url(),
            "spring.datasource.username=" + username(),
            "spring.datasource.password=" + password()
        };
    }

    /** Runs statements in order on a connection of their own, committing each. */
    public void execute(String... statements) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage() + ", in " + List.of(statements), e);
        }
    }

    /** This database as a new user, who has no right to any table until it is granted. Closed with this one. */
    public TestDatabase createUser() {
        String user = RandomNames.random("user");
        String password = RandomNames.random("pw");
        execute(engine.createUser(name, user, password).toArray(String[]::new));
        return view(url(), user, password);
    }

    /** This database through whatever listens on a loopback port, such as a proxy. Closed with this one. */
    public TestDatabase through(int port) {
        int options = url().indexOf('?');
        return through(port, options < 0 ? "" : url().substring(options));
    }

    TestDatabase through(int port, String urlOptions) {
        return view(engine.url(Ports.LOOPBACK, port, name).split("\\?", -1)[0] + urlOptions, username(), password());
    }

    private TestDatabase view(String url, String username, String password) {
        TestDatabase view = new TestDatabase(engine, name, url, username, password);
        onClose(closed -> view.close());
        return view;
    }

    TestDatabase onClose(Consumer<TestDatabase> closer) {
        closers.add(0, closer);
        return this;
    }

    boolean isReachable() {
        try {
            DriverManager.getDriver(url());
        } catch (SQLException e) {
            throw new IllegalStateException("Add a JDBC driver for " + url() + " to the class path", e);
        }
        try (Connection connection = connect()) {
            return connection.isValid(0);
        } catch (SQLException notYet) {
            return false;
        }
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection(url(), username(), password());
    }

    /** Closes the pool and, unless this is only another way to reach a database, drops the database. */
    @Override
    public synchronized void close() {
        if (!pool.isClosed()) {
            pool.close();
            closers.forEach(closer -> closer.accept(this));
        }
    }

    /** The product's name, which reads well in the name of a parameterized test. */
    @Override
    public String toString() {
        return url().split(":", -1)[1];
    }
}
