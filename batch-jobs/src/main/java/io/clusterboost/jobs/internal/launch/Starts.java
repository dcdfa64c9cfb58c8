package io.clusterboost.jobs.internal.launch;

import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.parameters.Parameters;
import io.clusterboost.jobs.internal.parameters.ReservedParameters;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.jobs.internal.stop.Owners;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.parameters.JobParameter;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersIncrementer;
import org.springframework.batch.core.repository.JobRepository;

/**
 * Makes new job instances. The unique constraint on Spring Batch's instances decides between simultaneous starts, and the
 * instance and its execution are created in one transaction.
 */
record Starts(JobCatalog catalog, JobHistory history, Owners owners, Secrets secrets) {

    Attempt of(String jobName, JobParameters parameters) {
        Job job = catalog.require(jobName, Reason.NO_SUCH_JOB);
        return new Attempt(
                job, parameters, () -> firstExecution(jobName, parameters), () -> () -> create(jobName, parameters));
    }

    /** The key alone identifies the instance. */
    Attempt of(String jobName, Map<String, String> given, @Nullable String key) {
        Job job = catalog.require(jobName, Reason.NO_SUCH_JOB);
        JobParameters generated = incremented(job);
        JobParameter<String> identity = ReservedParameters.start(key);
        JobParameters parameters = Parameters.with(Parameters.over(generated, given, secrets), identity);
        Supplier<Optional<Execution>> earlier = () -> Optional.ofNullable(key)
                .flatMap(present -> firstExecution(jobName, parameters))
                .map(first -> Attempt.sameRequest(
                        first, parameters, Parameters.asText(generated).keySet()));
        // Incremented again once this node's other starts wait: one of them may have taken those values.
        Supplier<JobExecution> creation =
                () -> create(jobName, Parameters.with(Parameters.over(incremented(job), given, secrets), identity));
        return new Attempt(job, parameters, earlier, () -> creation);
    }

    private JobExecution create(String jobName, JobParameters parameters) {
        return new Creation((last, bare) -> {})
                .through(
                        repository(),
                        owners.isClustered(),
                        () -> {},
                        checked -> checked.createJobExecution(jobName, parameters));
    }

    private JobRepository repository() {
        return history.tables().repository();
    }

    private Optional<Execution> firstExecution(String jobName, JobParameters parameters) {
        JobInstance instance = repository().getJobInstance(jobName, parameters);
        return instance == null ? Optional.empty() : history.firstOfInstance(instance.getId());
    }

    /** The next values of the incrementer's own parameters, without the others that it would carry over. */
    private JobParameters incremented(Job job) {
        JobParametersIncrementer incrementer = job.getJobParametersIncrementer();
        if (incrementer == null) {
            return new JobParameters();
        }
        JobInstance instance = repository().getLastJobInstance(job.getName());
        JobExecution last = instance == null ? null : repository().getLastJobExecution(instance);
        JobParameters first = incrementer.getNext(new JobParameters());
        Set<JobParameter<?>> own = new HashSet<>();
        for (JobParameter<?> next : last == null ? first : incrementer.getNext(last.getJobParameters())) {
            if (first.getParameter(next.name()) != null) {
                own.add(notIdentifying(next));
            }
        }
        return new JobParameters(own);
    }

    private static <T> JobParameter<T> notIdentifying(JobParameter<T> parameter) {
        return new JobParameter<>(parameter.name(), parameter.value(), parameter.type(), false);
    }
}
