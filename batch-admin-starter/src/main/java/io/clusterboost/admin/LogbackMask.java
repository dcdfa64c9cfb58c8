package io.clusterboost.admin;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;
import org.slf4j.helpers.MessageFormatter;

/** Puts the {@link LogMask} before all of Logback's appenders, whatever their format. */
final class LogbackMask extends TurboFilter implements AutoCloseable {

    private final LogMask mask;

    LogbackMask(LogMask mask) {
        this.mask = mask;
        start();
        context().ifPresent(logging -> logging.addTurboFilter(this));
    }

    @Override
    public FilterReply decide(
            @Nullable Marker marker,
            Logger logger,
            Level level,
            @Nullable String format,
            Object @Nullable [] arguments,
            @Nullable Throwable thrown) {
        // A question whether a level is enabled comes here too, with neither text nor exception.
        if ((format == null && thrown == null) || !level.isGreaterOrEqual(logger.getEffectiveLevel())) {
            return FilterReply.NEUTRAL;
        }
        Optional<LogMask.Entry> replacement = mask.replacement(
                logger.getName(),
                () -> String.valueOf(
                        MessageFormatter.arrayFormat(format, arguments).getMessage()),
                thrown != null ? thrown : MessageFormatter.getThrowableCandidate(arguments));
        replacement.ifPresent(entry -> {
            LoggingEvent event = new LoggingEvent(Logger.FQCN, logger, level, entry.message(), entry.thrown(), null);
            event.addMarker(marker);
            logger.callAppenders(event);
        });
        return replacement.isPresent() ? FilterReply.DENY : FilterReply.NEUTRAL;
    }

    @Override
    public void close() {
        context().ifPresent(logging -> logging.getTurboFilterList().remove(this));
    }

    private static Optional<LoggerContext> context() {
        return LoggerFactory.getILoggerFactory() instanceof LoggerContext logging
                ? Optional.of(logging)
                : Optional.empty();
    }
}
