package io.clusterboost.admin.internal.secrets;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggerContextListener;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;
import org.slf4j.helpers.MessageFormatter;

/**
 * Puts the {@link LogMask} before all of Logback's appenders, whatever their format. It stays until the next one replaces
 * it: the log outlives a context, and is shared with the others in the JVM, whose masks each start-up clears.
 */
final class LogbackMask extends TurboFilter implements LoggerContextListener {

    private final LogMask mask;

    LogbackMask(LogMask mask) {
        this.mask = mask;
        if (LoggerFactory.getILoggerFactory() instanceof LoggerContext logging) {
            List<TurboFilter> earlier = logging.getTurboFilterList().stream()
                    .filter(LogbackMask.class::isInstance)
                    .toList();
            logging.addListener(this);
            onReset(logging);
            logging.getTurboFilterList().removeAll(earlier);
            earlier.forEach(replaced -> logging.removeListener((LogbackMask) replaced));
        }
    }

    /** Reading the configuration again removes all filters. */
    @Override
    public void onReset(LoggerContext logging) {
        start();
        logging.addTurboFilter(this);
    }

    @Override
    public boolean isResetResistant() {
        return true;
    }

    @Override
    public void onStart(LoggerContext logging) {}

    @Override
    public void onStop(LoggerContext logging) {}

    @Override
    public void onLevelChange(Logger logger, Level level) {}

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
}
