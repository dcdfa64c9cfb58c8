package io.clusterboost.admin;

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
 * Makes new job instances. The key alone identifies one, so the unique constraint on Spring Batch's instances decides
 * between simultaneous starts, and the instance and its execution are created in one transaction.
 */
record Starts(LaunchRules rules, JobRepository repository, JobHistory history, Creations creations) {

    AdminLauncher.Attempt of(String jobName, Map<String, String> given, @Nullable String key) {
        Job job = rules.job(jobName, "JobStartException");
        JobParameters generated = incremented(job);
        JobParameter<String> identity = Bookkeeping.start(key);
        JobParameters parameters = Parameters.with(Parameters.over(generated, given), identity);
        Supplier<Optional<Execution>> earlier = () -> LaunchRules.sameRequest(
                key == null ? Optional.empty() : firstExecution(jobName, parameters),
                parameters,
                Parameters.asText(generated).keySet());
        Supplier<JobExecution> creation = () -> {
            // Again, now that this node's other starts wait: one of them may have taken those values.
            JobParameters current = Parameters.with(Parameters.over(incremented(job), given), identity);
            return creations.create(() -> {}, checked -> checked.createJobExecution(jobName, current));
        };
        return new AdminLauncher.Attempt(job, parameters, earlier, () -> creation);
    }

    private Optional<Execution> firstExecution(String jobName, JobParameters parameters) {
        JobInstance instance = repository.getJobInstance(jobName, parameters);
        return instance == null ? Optional.empty() : history.firstOfInstance(instance.getId());
    }

    /** The next values of the incrementer's own parameters, without the others that it would carry over. */
    private JobParameters incremented(Job job) {
        JobParametersIncrementer incrementer = job.getJobParametersIncrementer();
        if (incrementer == null) {
            return new JobParameters();
        }
        JobInstance instance = repository.getLastJobInstance(job.getName());
        JobExecution last = instance == null ? null : repository.getLastJobExecution(instance);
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
