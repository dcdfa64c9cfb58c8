package io.clusterboost.ignite.internal.forming;

import io.clusterboost.ignite.internal.trust.ClusterSecret;
import org.apache.ignite.IgniteLogger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ignite's log through SLF4J, each level lowered. It warns of tuning hints at every start, and answers a lost peer with
 * pages of stack traces; we say what matters in a line. It also prints the JVM's options, which may hold the secret.
 */
final class QuietLogger implements IgniteLogger {

    private final Logger log;
    private final ClusterSecret secret;

    QuietLogger(String category, ClusterSecret secret) {
        this.secret = secret;
        this.log = LoggerFactory.getLogger(category);
    }

    @Override
    public IgniteLogger getLogger(Object category) {
        return new QuietLogger(category instanceof Class<?> type ? type.getName() : String.valueOf(category), secret);
    }

    @Override
    public void trace(String message) {
        log.trace(hide(message));
    }

    @Override
    public void debug(String message) {
        log.trace(hide(message));
    }

    @Override
    public void info(String message) {
        log.debug(hide(message));
    }

    @Override
    public void warning(String message, @Nullable Throwable cause) {
        log.debug(hide(message), cause);
    }

    @Override
    public void error(String message, @Nullable Throwable cause) {
        log.debug(hide(message), cause);
    }

    @Override
    public boolean isTraceEnabled() {
        return log.isTraceEnabled();
    }

    @Override
    public boolean isDebugEnabled() {
        return log.isTraceEnabled();
    }

    @Override
    public boolean isInfoEnabled() {
        return log.isDebugEnabled();
    }

    /** To Ignite, quiet means writing to standard output instead. */
    @Override
    public boolean isQuiet() {
        return false;
    }

    @Override
    public @Nullable String fileName() {
        return null;
    }

    private String hide(@Nullable String message) {
        return secret.hideIn(String.valueOf(message));
    }
}
