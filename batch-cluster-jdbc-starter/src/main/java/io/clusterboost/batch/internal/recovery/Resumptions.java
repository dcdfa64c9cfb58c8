package io.clusterboost.batch.internal.recovery;

import io.clusterboost.batch.internal.ownership.Claim;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.springframework.batch.core.job.JobExecution;

/** Carries recovery's claim through the application's own {@code JobOperator} to the execution that it creates. */
public final class Resumptions {

    public record Pending(Claim claim, Consumer<JobExecution> onCreated) {}

    @SuppressWarnings("ThreadLocalUsage") // One per application context, of which a JVM may have several.
    private final ThreadLocal<Pending> pending = new ThreadLocal<>();

    <T> T during(Pending resumption, Callable<T> restart) throws Exception {
        pending.set(resumption);
        try {
            return restart.call();
        } finally {
            pending.remove();
        }
    }

    public boolean isUnderWay() {
        return pending.get() != null;
    }

    /** Once only: the job may go on to launch others on this thread. */
    public Optional<Pending> take(String key) {
        Optional<Pending> taken = Optional.ofNullable(pending.get())
                .filter(each -> each.claim().key().equals(key));
        taken.ifPresent(each -> pending.remove());
        return taken;
    }
}
