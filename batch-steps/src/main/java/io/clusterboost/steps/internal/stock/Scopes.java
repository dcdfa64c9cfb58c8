package io.clusterboost.steps.internal.stock;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.scope.ScopedObject;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.scope.context.JobSynchronizationManager;
import org.springframework.batch.core.scope.context.StepContext;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.ExecutionContext;

/**
 * Spring Batch keeps scoped beans in static maps, keyed by execution. A copy that equals only itself gives each
 * partition a step scope of its own.
 */
public final class Scopes {

    @FunctionalInterface
    public interface Work<T, X extends Exception> {
        T in(StepExecution execution) throws X;
    }

    private Scopes() {}

    /** The bean behind a scoped proxy in the current scope, so that no item pays for the look-up. */
    @SuppressWarnings("unchecked") // A proxy's target has the types that the proxy has.
    public static <T> T targetOf(T part) {
        return part instanceof ScopedObject scoped ? (T) scoped.getTargetObject() : part;
    }

    public static boolean isStepScoped(Object part) {
        Object target = targetOf(part);
        StepContext context = StepSynchronizationManager.getContext();
        if (!(part instanceof ScopedObject) || context == null) {
            return false;
        }
        for (String name : context.attributeNames()) {
            if (target.equals(context.getAttribute(name))) {
                return true;
            }
        }
        return false;
    }

    /** Runs the work in scopes for this execution and its job, and then ends them. */
    public static <T, X extends Exception> T within(StepExecution execution, Work<T, X> work) throws X {
        JobSynchronizationManager.register(execution.getJobExecution());
        StepSynchronizationManager.register(execution);
        try {
            return work.in(execution);
        } finally {
            StepSynchronizationManager.release();
            JobSynchronizationManager.release();
        }
    }

    public static StepExecution privateCopy(StepExecution original, JobExecution job) {
        StepExecution copy = new PrivateStepExecution(original, job);
        copy.setStatus(original.getStatus());
        Optional.ofNullable(original.getStartTime()).ifPresent(copy::setStartTime);
        copy.setExecutionContext(new ExecutionContext(original.getExecutionContext()));
        return copy;
    }

    private static final class PrivateStepExecution extends StepExecution {

        private static final long serialVersionUID = 1L;

        PrivateStepExecution(StepExecution original, JobExecution job) {
            super(original.getId(), original.getStepName(), job);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(this);
        }
    }
}
