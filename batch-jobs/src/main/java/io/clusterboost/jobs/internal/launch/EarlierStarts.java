package io.clusterboost.jobs.internal.launch;

import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.parameters.Parameters;
import io.clusterboost.jobs.internal.parameters.ReservedParameters;
import java.util.List;
import java.util.Set;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.parameters.JobParameter;
import org.springframework.batch.core.job.parameters.JobParameters;

/**
 * Keeps a start from repeating one that was made before anybody knew what identifies the job. Such a start has an
 * instance of its own, so Spring Batch does not see the repeat.
 */
public record EarlierStarts(Jobs jobs, JobHistory history) {

    /** As {@link Jobs#startOnce}, but an earlier start with the same values for the identity counts too. */
    public Jobs.Launch startOnce(String jobName, JobParameters parameters, Set<JobParameter<?>> identity) {
        List<Execution> earlier = history.tables().repository().getJobInstance(jobName, parameters) != null
                ? List.of()
                : history.having(jobName, ReservedParameters.START, Parameters.asText(new JobParameters(identity)));
        return earlier.stream()
                .filter(execution -> execution.status() == BatchStatus.COMPLETED)
                .findFirst()
                .or(() -> earlier.stream().findFirst())
                .map(execution -> new Jobs.Launch(execution.id(), execution.instanceId(), true))
                .orElseGet(() -> jobs.startOnce(jobName, parameters));
    }
}
