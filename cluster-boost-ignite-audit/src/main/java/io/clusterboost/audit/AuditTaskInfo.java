package io.clusterboost.audit;

import java.sql.Timestamp;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/**
 * What ran, when by its node's clock, and how it ended.
 *
 * @param beanName the name of the task's class
 * @param end null unless the run has succeeded or failed
 * @param error null unless the run has failed
 */
public record AuditTaskInfo(
        String beanName,
        AuditStatus status,
        Instant start,
        @Nullable Instant end,
        @Nullable Failure error) {

    /**
     * What a task threw. Each text is cut off after 8,000 characters.
     *
     * @param cause the exception's cause as text
     */
    public record Failure(
            String type, @Nullable String message, @Nullable String cause, String stackTrace) {

        public static final int LONGEST_TEXT = 8000;
    }

    public Timestamp getStart() {
        return Timestamp.from(start);
    }

    public @Nullable Timestamp getEnd() {
        return end == null ? null : Timestamp.from(end);
    }

    public AuditStatus getStatus() {
        return status;
    }

    public @Nullable String getMessage() {
        return error == null ? null : error.message();
    }

    /** The exception's cause as text. */
    public @Nullable String getDetailedMessage() {
        return error == null ? null : error.cause();
    }

    /** Null if this node has no such class. */
    public @Nullable Class<?> getBeanClass() {
        return ClassUtils.isPresent(beanName, null) ? ClassUtils.resolveClassName(beanName, null) : null;
    }
}
