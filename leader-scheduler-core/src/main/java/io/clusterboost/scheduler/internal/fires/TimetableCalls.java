package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.scheduler.internal.store.Run;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.timetable.FireRules;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/**
 * Puts questions to timetables so that one which throws, or does not return, holds up its own task alone. The
 * application's code runs on another thread, one question a task at a time. An answer that is not there soon is left for
 * the next time that the same question is asked. Thread-safe.
 */
final class TimetableCalls {

    private static final Log log = LogFactory.getLog(TimetableCalls.class);
    private static final long RETRY_MILLIS = 5000;
    private static final long SILENCE_MILLIS = 5000;

    /** A question whose answer has not been taken. */
    record Open(Object question, long asked, CompletableFuture<?> answer) {}

    private final ExecutorService threads = Executors.newCachedThreadPool(Loop.daemons("leader-timetable"));
    private final LongSupplier clock;
    private final Duration patience;
    private final Runnable wake;

    /** @param patience how long a caller waits for an answer */
    TimetableCalls(LongSupplier clock, Duration patience, Runnable wake) {
        this.clock = clock;
        this.patience = patience;
        this.wake = wake;
    }

    /**
     * Empty while there is no answer.
     *
     * @param question equal questions must have answers of the same type, of which an earlier one will do
     */
    <T> Optional<T> ask(LocalTask task, Object question, Supplier<T> work) {
        return ask(task, question, work, patience);
    }

    @SuppressWarnings("unchecked")
    private synchronized <T> Optional<T> ask(LocalTask task, Object question, Supplier<T> work, Duration wait) {
        Open open = task.timetableCall;
        if (open == null || isSpent(open, question)) {
            open = new Open(question, clock.getAsLong(), put(task, work, wait));
            task.timetableCall = open;
        }
        if (!open.answer().isDone()) {
            if (clock.getAsLong() - open.asked() > SILENCE_MILLIS) {
                report(task, "does not answer", null);
            }
            return Optional.empty();
        }
        try {
            T answer = (T) open.answer().join();
            task.timetableCall = null;
            task.failure = null;
            return Optional.of(answer);
        } catch (CompletionException failure) {
            Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
            report(task, "threw " + cause.getClass().getName(), cause);
            return Optional.empty();
        }
    }

    /**
     * The record once a run has ended. This is asked only once, so it waits longer. Without an answer, the instant that
     * was stored with the claim stands.
     */
    TaskRecord end(LocalTask task, TaskRecord record, Run ended) {
        return ask(
                        task,
                        List.of(record, ended),
                        () -> FireRules.end(task.spec.timetable(), record, ended),
                        patience.multipliedBy(5))
                .orElse(record.withRun(ended));
    }

    private boolean isSpent(Open open, Object question) {
        return open.answer().isCompletedExceptionally()
                ? Math.abs(clock.getAsLong() - open.asked()) >= RETRY_MILLIS
                : open.answer().isDone() && !open.question().equals(question);
    }

    private CompletableFuture<?> put(LocalTask task, Supplier<?> work, Duration wait) {
        CompletableFuture<?> answer =
                CompletableFuture.supplyAsync(work, task.spec.timetable().isForeign() ? threads : Runnable::run);
        try {
            answer.get(wait.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException | ExecutionException noAnswer) {
            var unused = answer.thenRun(wake);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
        return answer;
    }

    private static void report(LocalTask task, String failure, @Nullable Throwable cause) {
        if (!failure.equals(task.failure)) {
            task.failure = failure;
            log.error(
                    "%s does not fire until its trigger or calendar works again: it %s".formatted(task.name, failure),
                    cause);
        }
    }
}
