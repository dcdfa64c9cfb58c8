package io.clusterboost.steps.internal.pause;

import io.clusterboost.jdbc.internal.connections.ThreadContext;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.steps.PauseCheck;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.function.ThrowingSupplier;

/** Asks a step's checks away from the manager's thread, so that one that hangs delays no stop. For one thread. */
public final class PauseWatch {

    private static final Log log = LogFactory.getLog(PauseWatch.class);
    private static final long INTERVAL_NANOS = Duration.ofSeconds(1).toNanos();
    private static final long PATIENCE_NANOS = Duration.ofSeconds(3).toNanos();
    private static final String UNANSWERED = "its check has not answered";

    private final List<PauseCheck> checks;
    private final ThreadContext context = ThreadContext.current();
    private @Nullable CompletableFuture<Optional<String>> answer;
    private long asked;
    private Optional<String> reason;

    /** Call within the step's context. */
    public PauseWatch(List<PauseCheck> checks) {
        this.checks = checks;
        this.reason = checks.isEmpty() ? Optional.empty() : Optional.of(UNANSWERED);
    }

    /** The latest answer. It does not wait, and the step is held until the first one. */
    public Optional<String> reason() {
        if (checks.isEmpty()) {
            return reason;
        }
        long age = System.nanoTime() - asked;
        if (answer != null && answer.isDone()) {
            reason = answer.join();
        } else if (age > PATIENCE_NANOS) {
            reason = Optional.of(UNANSWERED);
        }
        if (answer == null || (answer.isDone() && age > INTERVAL_NANOS)) {
            asked = System.nanoTime();
            answer = CompletableFuture.supplyAsync(
                            () -> context.call(this::ask),
                            task -> Loop.daemons("batch-pause-check")
                                    .newThread(task)
                                    .start())
                    .exceptionally(PauseWatch::unreadable);
        }
        return reason;
    }

    private Optional<String> ask() {
        return checks.stream()
                .flatMap(check -> ThrowingSupplier.of(check::reasonToPause).get().stream())
                .map(text -> text.isBlank() ? "its check says so" : text)
                .findFirst();
    }

    private static Optional<String> unreadable(Throwable failure) {
        log.debug("A check failed", failure);
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        return Optional.of("its check has failed: " + SqlErrors.firstLineOf(cause));
    }
}
