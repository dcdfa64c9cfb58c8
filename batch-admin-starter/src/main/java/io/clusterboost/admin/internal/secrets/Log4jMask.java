package io.clusterboost.admin.internal.secrets;

import java.beans.PropertyChangeEvent;
import java.beans.PropertyChangeListener;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.filter.AbstractFilter;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.message.SimpleMessage;
import org.jspecify.annotations.Nullable;

/** Puts the {@link LogMask} before all of Log4j 2's appenders, whatever their format. */
final class Log4jMask extends AbstractFilter implements PropertyChangeListener, AutoCloseable {

    private final LogMask mask;
    private final @Nullable LoggerContext context;

    /** @param logging Log4j's logger context, which is not its own where it only passes entries on to SLF4J */
    Log4jMask(LogMask mask, Object logging) {
        this.mask = mask;
        this.context = logging instanceof LoggerContext own ? own : null;
        if (context != null) {
            context.addFilter(this);
            context.addPropertyChangeListener(this);
        }
    }

    /** A filter belongs to one configuration, and reading the file again makes another. */
    @Override
    public void propertyChange(PropertyChangeEvent change) {
        if (change.getNewValue() instanceof Configuration next && !next.equals(change.getOldValue())) {
            next.removeFilter(this);
            next.addFilter(this);
        }
    }

    @Override
    public Result filter(
            Logger logger,
            Level level,
            @Nullable Marker marker,
            @Nullable String format,
            @Nullable Object... arguments) {
        return format == null || !isEnabled(logger, level)
                ? Result.NEUTRAL
                : filter(logger, level, marker, logger.getMessageFactory().newMessage(format, arguments), null);
    }

    @Override
    public Result filter(
            Logger logger, Level level, @Nullable Marker marker, @Nullable Object message, @Nullable Throwable thrown) {
        return message == null && thrown == null
                ? Result.NEUTRAL
                : decide(logger, level, marker, () -> String.valueOf(message), thrown);
    }

    @Override
    public Result filter(
            Logger logger,
            Level level,
            @Nullable Marker marker,
            @Nullable Message message,
            @Nullable Throwable thrown) {
        return message == null
                ? Result.NEUTRAL
                : decide(
                        logger,
                        level,
                        marker,
                        message::getFormattedMessage,
                        thrown != null ? thrown : message.getThrowable());
    }

    @Override
    public void close() {
        if (context != null) {
            context.removePropertyChangeListener(this);
            context.removeFilter(this);
        }
    }

    private Result decide(
            Logger logger, Level level, @Nullable Marker marker, Supplier<String> message, @Nullable Throwable thrown) {
        Optional<LogMask.Entry> replacement =
                isEnabled(logger, level) ? mask.replacement(logger.getName(), message, thrown) : Optional.empty();
        replacement.ifPresent(entry -> logger.logMessage(
                Log4jMask.class.getName(), level, marker, new SimpleMessage(entry.message()), entry.thrown()));
        return replacement.isPresent() ? Result.DENY : Result.NEUTRAL;
    }

    private static boolean isEnabled(Logger logger, Level level) {
        return level.isMoreSpecificThan(logger.getLevel());
    }
}
