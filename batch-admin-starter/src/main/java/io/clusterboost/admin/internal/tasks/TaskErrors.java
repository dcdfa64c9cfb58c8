package io.clusterboost.admin.internal.tasks;

import io.clusterboost.admin.internal.secrets.FailureReasons;
import io.clusterboost.admin.internal.secrets.SecretHistory;
import io.clusterboost.admin.internal.tasks.TaskErrorStore.Fire;
import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.TaskStatus;
import io.clusterboost.scheduler.internal.fires.TaskFailure;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.util.function.SingletonSupplier;

/**
 * Stores why a task has failed, without secrets, on a thread of its own. The thread and the table come with the first
 * failure, so an application whose tasks succeed has neither. Thread-safe.
 */
public final class TaskErrors implements AutoCloseable {

    private static final Log log = LogFactory.getLog(TaskErrors.class);
    private static final Duration RETRY = Duration.ofSeconds(5);

    /** @param thrown as it was, by which the same error is known again */
    private record Masked(String thrown, String reason) {}

    private final Supplier<JobHistory> history;
    private final Secrets secrets;
    private final SingletonSupplier<Optional<TaskErrorStore>> store;
    private final Map<String, TaskFailure> pending = new ConcurrentHashMap<>();
    private final Map<String, Masked> maskedByTask = new HashMap<>();
    private final Loop loop = new Loop("task-errors", RETRY, this::storePending);

    TaskErrors(Supplier<JobHistory> history, Secrets secrets, String application) {
        this.history = history;
        this.secrets = secrets;
        this.store = SingletonSupplier.of(() -> open(history, application));
    }

    /** By the task's name, for those whose last run has failed and has left its error. */
    public Map<String, String> of(List<TaskStatus> tasks) {
        Map<String, String> errors = new HashMap<>();
        Supplier<Map<Fire, String>> stored = SingletonSupplier.of(
                () -> store.obtain().map(TaskErrorStore::all).orElseGet(Map::of));
        for (TaskStatus task : tasks) {
            TaskStatus.LastFire last = task.lastFire();
            if (last != null && last.outcome() == Outcome.FAILED) {
                Optional.ofNullable(stored.get()
                                .get(new Fire(task.name(), last.scheduledAt().toEpochMilli())))
                        .ifPresent(error -> errors.put(task.name(), error));
            }
        }
        return errors;
    }

    void note(TaskFailure failure) {
        pending.put(failure.task(), failure);
        loop.start();
        loop.wake();
    }

    @Override
    public void close() {
        loop.close();
    }

    private Duration storePending() {
        pending.forEach((task, failure) -> {
            store.obtain().ifPresent(errors -> errors.put(new Fire(task, failure.scheduled()), reasonOf(failure)));
            pending.remove(task, failure);
        });
        return Duration.ofDays(1);
    }

    /** A task may have launched a job, whose secrets take a search of the history. One that keeps failing is spared it. */
    private String reasonOf(TaskFailure failure) {
        StringWriter trace = new StringWriter();
        failure.thrown().printStackTrace(new PrintWriter(trace));
        String thrown = trace.toString();
        Masked masked = maskedByTask.get(failure.task());
        if (masked == null || !masked.thrown().equals(thrown)) {
            String whole = new SecretHistory(history.get().tables(), secrets, null)
                    .maskFor(Instant.ofEpochMilli(failure.started()), Instant.now(), Integer.MAX_VALUE)
                    .apply(thrown);
            // PostgreSQL stores no NUL.
            masked = new Masked(thrown, FailureReasons.reason(whole).replace('\0', ' '));
            maskedByTask.put(failure.task(), masked);
        }
        return masked.reason();
    }

    /** The tasks and their page work without the table. */
    private static Optional<TaskErrorStore> open(Supplier<JobHistory> history, String application) {
        try {
            return Optional.of(new TaskErrorStore(history.get().tables().dataSource(), application));
        } catch (SetupException refusal) {
            log.warn("The dashboard cannot show why a task has failed. " + refusal.getMessage());
            return Optional.empty();
        }
    }
}
