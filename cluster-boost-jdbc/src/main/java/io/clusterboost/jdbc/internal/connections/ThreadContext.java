package io.clusterboost.jdbc.internal.connections;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** What a job binds to each thread that works for it, such as its tenant. */
public final class ThreadContext {

    public static final ThreadContext NONE = new ThreadContext(() -> () -> {});

    /** So that code which starts a thread of its own can hand the context on. */
    private static final ThreadLocal<@Nullable ThreadContext> CURRENT = new ThreadLocal<>();

    /** Ends the context on the thread that entered it. */
    public interface Scope extends AutoCloseable {
        @Override
        void close();
    }

    /** What is done in a context. */
    @FunctionalInterface
    public interface Work<T, X extends Exception> {
        T run() throws X;
    }

    private final Supplier<? extends AutoCloseable> binding;

    /** The function binds the context to the calling thread, and returns what unbinds it. */
    public ThreadContext(Supplier<? extends AutoCloseable> binding) {
        this.binding = binding;
    }

    public static ThreadContext current() {
        return Objects.requireNonNullElse(CURRENT.get(), NONE);
    }

    public boolean exists() {
        return !equals(NONE);
    }

    public <T, X extends Exception> T call(Work<T, X> work) throws X {
        Scope scope = enter();
        try (scope) {
            return work.run();
        }
    }

    public Scope enter() {
        ThreadContext outer = CURRENT.get();
        AutoCloseable bound = Objects.requireNonNull(binding.get(), "A step's context must return what ends it");
        CURRENT.set(this);
        return () -> {
            CURRENT.set(outer);
            try {
                bound.close();
            } catch (Exception failure) {
                throw new IllegalStateException("A step's context could not be ended", failure);
            }
        };
    }

    /** A data source that leads from any thread to where this one leads in the context. */
    public DataSource bind(DataSource dataSource) {
        return !exists()
                ? dataSource
                : new DelegatingDataSource(dataSource) {

                    @Override
                    public Connection getConnection() throws SQLException {
                        return call(dataSource::getConnection);
                    }
                };
    }
}
