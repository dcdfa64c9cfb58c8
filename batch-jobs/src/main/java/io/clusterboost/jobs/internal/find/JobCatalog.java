package io.clusterboost.jobs.internal.find;

import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.aop.scope.ScopedObject;
import org.springframework.batch.core.configuration.JobRegistry;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.scope.context.JobSynchronizationManager;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepLocator;
import org.springframework.beans.factory.ListableBeanFactory;

/** Finds this node's jobs and steps by name. */
public record JobCatalog(ListableBeanFactory beans) {

    public List<Job> jobs() {
        Stream<Job> registered = beans.getBeanProvider(JobRegistry.class).stream()
                .flatMap(registry ->
                        registry.getJobNames().stream().flatMap(name -> Stream.ofNullable(registry.getJob(name))));
        return Stream.concat(beans.getBeanProvider(Job.class).stream(), registered)
                .distinct()
                .toList();
    }

    public SortedSet<String> names() {
        return jobs().stream().map(Job::getName).collect(Collectors.toCollection(TreeSet::new));
    }

    public Job require(String name, Reason otherwise) {
        return job(name)
                .orElseThrow(() -> new JobRefusedException(
                        otherwise,
                        "This node has no job '%s'. It has: %s".formatted(name, String.join(", ", names()))));
    }

    public Optional<Job> job(String name) {
        return jobs().stream().filter(job -> job.getName().equals(name)).findFirst();
    }

    /** A step of the execution's job. */
    public Optional<Step> step(JobExecution execution, String stepName) {
        // A job-scoped step knows its name only within the job's scope.
        JobSynchronizationManager.register(execution);
        try {
            return job(execution.getJobInstance().getJobName())
                    .flatMap(job -> Optional.ofNullable(
                                    job instanceof StepLocator steps ? steps.getStep(stepName) : null)
                            .or(() -> onlyBeanNamed(stepName)))
                    .map(step -> step instanceof ScopedObject scoped ? (Step) scoped.getTargetObject() : step);
        } finally {
            JobSynchronizationManager.close();
        }
    }

    /** A step that is a bean, by the bean's name or its own. */
    public Optional<Step> stepBean(String name) {
        if (beans.containsBean(name) && beans.isTypeMatch(name, Step.class)) {
            return Optional.of(beans.getBean(name, Step.class));
        }
        return onlyBeanNamed(name);
    }

    /** Also finds a step inside a flow step, which its job does not list. */
    private Optional<Step> onlyBeanNamed(String stepName) {
        List<Step> named = beans.getBeansOfType(Step.class, false, true).values().stream()
                .filter(step ->
                        !(step instanceof ScopedObject) && step.getName().equals(stepName))
                .toList();
        return named.size() == 1 ? Optional.of(named.get(0)) : Optional.empty();
    }
}
