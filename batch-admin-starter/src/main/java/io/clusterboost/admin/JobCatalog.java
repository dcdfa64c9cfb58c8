package io.clusterboost.admin;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.batch.core.configuration.JobRegistry;
import org.springframework.batch.core.job.Job;
import org.springframework.beans.factory.ListableBeanFactory;

/** The jobs that this node can launch: its beans, and those in a {@link JobRegistry}. */
record JobCatalog(ListableBeanFactory beans) {

    Map<String, Job> byName() {
        Map<String, Job> jobs = new TreeMap<>();
        beans.getBeanProvider(JobRegistry.class)
                .forEach(registry ->
                        registry.getJobNames().forEach(name -> jobs.computeIfAbsent(name, registry::getJob)));
        beans.getBeanProvider(Job.class).forEach(job -> jobs.put(job.getName(), job));
        return jobs;
    }

    Optional<Job> find(String name) {
        return Optional.ofNullable(byName().get(name));
    }
}
