package io.clusterboost.ignite.internal.forming;

import org.apache.ignite.IgniteLogger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ignite's log through SLF4J, each level lowered. It warns of tuning hints at every start, and answers a lost peer with
 * pages of stack traces; we say what matters in a line.
 */
final class QuietLogger implements IgniteLogger {

    private final Logger log;

    QuietLogger(String category) {
        this.log = LoggerFactory.getLogger(category);
    }

    @Override
    public IgniteLogger getLogger(Object category) {
        return new QuietLogger(category instanceof Class<?> type ? type.getName() : String.valueOf(category));
    }

    @Override
    public void trace(String message) {
        log.trace(message);
    }

    @Override
    public void debug(String message) {
        log.trace(message);
    }

    @Override
    public void info(String message) {
        log.debug(message);
    }

    @Override
    public void warning(String message, @Nullable Throwable cause) {
        log.debug(message, cause);
    }

    @Override
    public void error(String message, @Nullable Throwable cause) {
        log.debug(message, cause);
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
}
