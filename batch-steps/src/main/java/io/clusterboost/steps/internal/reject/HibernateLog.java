package io.clusterboost.steps.internal.reject;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggerConfiguration;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.util.ClassUtils;

/**
 * Keeps a chunk with sensitive columns out of Hibernate's log, which repeats the database's quotation of a bad row. The
 * state is static because the log is one for the JVM.
 */
public final class HibernateLog {

    private static final ClassLoader LOADER = HibernateLog.class.getClassLoader();
    private static final boolean HAS_HIBERNATE = ClassUtils.isPresent("org.hibernate.Session", LOADER);
    private static final boolean HAS_LOGBACK = ClassUtils.isPresent("ch.qos.logback.classic.LoggerContext", LOADER);

    private HibernateLog() {}

    public static <T> T mutedDuring(Supplier<T> chunk) {
        if (!HAS_HIBERNATE) {
            return chunk.get();
        }
        return HAS_LOGBACK && ByThread.install() ? ByThread.mutedDuring(chunk) : ByLevel.mutedDuring(chunk);
    }

    /** Other threads go on logging. */
    private static final class ByThread extends TurboFilter {

        private static final ByThread FILTER = new ByThread();
        private static final ThreadLocal<Boolean> MUTED = new ThreadLocal<>();

        /** For each chunk, as reading the configuration again removes all filters. False if Logback is not in use. */
        static synchronized boolean install() {
            if (!(LoggerFactory.getILoggerFactory() instanceof LoggerContext logging)) {
                return false;
            }
            if (!logging.getTurboFilterList().contains(FILTER)) {
                FILTER.start();
                // First, as another filter may pass an entry to the appenders itself.
                logging.getTurboFilterList().add(0, FILTER);
            }
            return true;
        }

        static <T> T mutedDuring(Supplier<T> chunk) {
            MUTED.set(true);
            try {
                return chunk.get();
            } finally {
                MUTED.remove();
            }
        }

        @Override
        public FilterReply decide(
                @Nullable Marker marker,
                Logger logger,
                Level level,
                @Nullable String format,
                Object @Nullable [] arguments,
                @Nullable Throwable thrown) {
            return logger.getName().startsWith("org.hibernate.") && MUTED.get() != null
                    ? FilterReply.DENY
                    : FilterReply.NEUTRAL;
        }
    }

    /** With any other logging system, the log of errors is off for as long as such a chunk is open. */
    public static final class ByLevel {

        public static final String ERRORS = "org.hibernate.orm.jdbc.error";

        private static int open;
        private static @Nullable LogLevel configured;

        private ByLevel() {}

        public static <T> T mutedDuring(Supplier<T> chunk) {
            LoggingSystem logging = LoggingSystem.get(LOADER);
            enter(logging);
            try {
                return chunk.get();
            } finally {
                leave(logging);
            }
        }

        private static synchronized void enter(LoggingSystem logging) {
            if (open++ == 0) {
                LoggerConfiguration before = logging.getLoggerConfiguration(ERRORS);
                configured = before == null ? null : before.getConfiguredLevel();
                logging.setLogLevel(ERRORS, LogLevel.OFF);
            }
        }

        private static synchronized void leave(LoggingSystem logging) {
            if (--open == 0) {
                logging.setLogLevel(ERRORS, configured);
            }
        }
    }
}
