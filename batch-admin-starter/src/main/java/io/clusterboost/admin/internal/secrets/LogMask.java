package io.clusterboost.admin.internal.secrets;

import io.clusterboost.jobs.internal.parameters.MaskedThrowable;
import io.clusterboost.jobs.internal.parameters.Parameters;
import io.clusterboost.jobs.internal.parameters.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.scope.context.JobContext;
import org.springframework.batch.core.scope.context.JobSynchronizationManager;
import org.springframework.batch.core.scope.context.StepContext;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;

/**
 * Decides what a log entry becomes, for any logging system. A job's own threads lose its secrets wherever they stand.
 * Elsewhere only Spring's, Tomcat's and our own entries are read, for parameters that are printed with their names.
 */
record LogMask(Secrets secrets) {

    private static final List<String> READ_ANYWHERE = List.of(
            "org.springframework.",
            "org.apache.coyote.",
            "org.apache.catalina.",
            "org.apache.tomcat.",
            "io.clusterboost.");

    record Entry(String message, @Nullable Throwable thrown) {}

    /** Empty if the entry can stay as it is. */
    @SuppressWarnings("ReferenceEquality")
    Optional<Entry> replacement(String logger, Supplier<String> message, @Nullable Throwable thrown) {
        JobExecution job = currentJob();
        if (job == null && READ_ANYWHERE.stream().noneMatch(logger::startsWith)) {
            return Optional.empty();
        }
        Map<String, String> parameters = job == null ? Map.of() : Parameters.asText(job.getJobParameters());
        String text = message.get();
        Entry masked = new Entry(
                secrets.mask(text, parameters),
                thrown == null ? null : MaskedThrowable.of(thrown, each -> secrets.mask(each, parameters)));
        return masked.message().equals(text) && masked.thrown() == thrown ? Optional.empty() : Optional.of(masked);
    }

    private static @Nullable JobExecution currentJob() {
        StepContext step = StepSynchronizationManager.getContext();
        if (step != null) {
            return step.getStepExecution().getJobExecution();
        }
        JobContext job = JobSynchronizationManager.getContext();
        return job == null ? null : job.getJobExecution();
    }
}
