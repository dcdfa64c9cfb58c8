package io.clusterboost.steps;

import io.clusterboost.jdbc.SqlErrors;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.writers.DataErrors;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.springframework.core.retry.RetryException;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.backoff.BackOffExecution;

/**
 * Tries the user's code again by the user's policy, for one worker. A database error is not its business: that is
 * either a row's fault, or waited out from the checkpoint.
 */
final class Retries {

    private final @Nullable RetryPolicy policy;
    private @Nullable BackOffExecution pauses;

    Retries(@Nullable RetryPolicy policy) {
        this.policy = policy;
    }

    /** @param redoChunk whether a failed try may have left traces that only a rollback removes */
    <T extends @Nullable Object> T run(boolean redoChunk, Callable<T> work) throws Exception {
        if (policy == null) {
            return work.call();
        }
        RetryPolicy given = policy;
        if (redoChunk) {
            try {
                return work.call();
            } catch (Exception failure) {
                throw applies(given, failure) && pause(given) ? new ChunkLoop.Interrupted() : failure;
            }
        }
        try {
            return new RetryTemplate(RetryPolicy.builder()
                            .backOff(given.getBackOff())
                            .timeout(given.getTimeout())
                            .predicate(failure -> applies(given, failure))
                            .build())
                    .execute(work::call);
        } catch (RetryException exhausted) {
            ReflectionUtils.rethrowException(exhausted.getCause());
            throw exhausted;
        }
    }

    /** A chunk has been written, so the next failure gets all its tries. */
    void succeeded() {
        pauses = null;
    }

    private static boolean applies(RetryPolicy policy, Throwable failure) {
        return failure instanceof Exception
                && policy.shouldRetry(failure)
                && !(failure instanceof BadDataException
                        || SqlErrors.isTransient(failure)
                        || DataErrors.isAboutData(failure));
    }

    private boolean pause(RetryPolicy policy) throws InterruptedException {
        pauses = pauses != null ? pauses : policy.getBackOff().start();
        long millis = pauses.nextBackOff();
        if (millis != BackOffExecution.STOP) {
            Thread.sleep(millis);
        }
        return millis != BackOffExecution.STOP;
    }
}
