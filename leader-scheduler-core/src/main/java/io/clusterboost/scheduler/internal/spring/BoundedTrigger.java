package io.clusterboost.scheduler.internal.spring;

import io.clusterboost.jdbc.internal.threads.Loop;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.Trigger;
import org.springframework.scheduling.TriggerContext;
import org.springframework.scheduling.support.SimpleTriggerContext;

/**
 * An application's trigger for a task that is not claimed. Spring asks it on a thread that other tasks need, and ends the
 * schedule in silence if it throws. So it is asked on another thread, and while it has no answer Spring is given empty
 * fires, at which it asks again.
 */
final class BoundedTrigger implements Trigger {

    private static final Log log = LogFactory.getLog(BoundedTrigger.class);
    private static final Duration PATIENCE = Duration.ofSeconds(1);
    private static final Duration RETRY = Duration.ofSeconds(5);

    private final Executor threads = Executors.newCachedThreadPool(Loop.daemons("leader-trigger"));

    /** Whether each fire is real. A scheduler may ask for the next before it has begun the last. */
    private final Queue<Boolean> fires = new ConcurrentLinkedQueue<>();

    private final Trigger trigger;
    private @Nullable CompletableFuture<Optional<Instant>> answer;
    private @Nullable TriggerContext unanswered;
    private boolean begun;

    BoundedTrigger(Trigger trigger) {
        this.trigger = trigger;
    }

    /** What to schedule with this trigger in the place of the task. */
    Runnable guarding(Runnable task) {
        return new GatedRunnable(task, () -> {
            if (Boolean.TRUE.equals(fires.poll())) {
                task.run();
            }
        });
    }

    /** The first question is put on the thread that schedules the task, which gets any failure as it would from Spring. */
    @Override
    public synchronized @Nullable Instant nextExecution(TriggerContext context) {
        if (!begun) {
            begun = true;
            fires.add(true);
            return trigger.nextExecution(context);
        }
        TriggerContext past = unanswered == null ? copyOf(context) : unanswered;
        Duration wait = answer == null ? PATIENCE : Duration.ZERO;
        if (answer == null) {
            answer = CompletableFuture.supplyAsync(() -> Optional.ofNullable(trigger.nextExecution(past)), threads);
        }
        try {
            Optional<Instant> next = answer.get(wait.toMillis(), TimeUnit.MILLISECONDS);
            answer = null;
            unanswered = null;
            fires.add(true);
            return next.orElse(null);
        } catch (ExecutionException failure) {
            answer = null;
            return askAgain(past, RETRY, failure);
        } catch (TimeoutException silence) {
            return askAgain(past, PATIENCE, silence);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            return askAgain(past, PATIENCE, interruption);
        }
    }

    private Instant askAgain(TriggerContext past, Duration after, Exception reason) {
        if (unanswered == null) {
            log.error("The task of " + trigger.getClass().getName() + " does not fire until that answers", reason);
        }
        unanswered = past;
        fires.add(false);
        return past.getClock().instant().plus(after);
    }

    /** Spring writes the empty fires into its own. */
    private static TriggerContext copyOf(TriggerContext context) {
        SimpleTriggerContext copy = new SimpleTriggerContext(context.getClock());
        copy.update(context.lastScheduledExecution(), context.lastActualExecution(), context.lastCompletion());
        return copy;
    }
}
