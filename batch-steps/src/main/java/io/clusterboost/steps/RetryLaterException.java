package io.clusterboost.steps;

import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/**
 * Thrown by a call to say that the service has turned it away without acting on it, as with HTTP 429 or 503. The step
 * backs off and repeats the call, also without a retry policy, for up to {@code batch.service-wait}.
 */
public final class RetryLaterException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final Duration pause;

    /** The call is repeated after this pause at the earliest. The message appears in the log. */
    public RetryLaterException(String message, Duration pause) {
        super(message);
        this.pause = pause.isNegative() ? Duration.ZERO : pause;
    }

    /** Takes the pause from a {@code Retry-After} header, in seconds or as a date. It may be missing or malformed. */
    public RetryLaterException(String message, @Nullable String retryAfter) {
        this(message, retryAfter == null ? Duration.ZERO : parse(retryAfter.strip()));
    }

    public Duration pause() {
        return pause;
    }

    private static Duration parse(String retryAfter) {
        try {
            return retryAfter.matches("\\d{1,18}")
                    ? Duration.ofSeconds(Long.parseLong(retryAfter))
                    : Duration.between(
                            Instant.now(), ZonedDateTime.parse(retryAfter, DateTimeFormatter.RFC_1123_DATE_TIME));
        } catch (DateTimeParseException malformed) {
            return Duration.ZERO;
        }
    }
}
