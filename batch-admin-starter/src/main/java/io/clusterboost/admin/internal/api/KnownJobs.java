package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.AdminException;
import io.clusterboost.jobs.internal.find.JobCatalog;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The jobs that this node has, and those that have run on any node. */
record KnownJobs(JobCatalog catalog, InstanceHistory instances) {

    /** The names of this node's jobs and the given ones, in order. */
    List<String> namesWith(Collection<String> stored) {
        return Stream.concat(catalog.names().stream(), stored.stream())
                .distinct()
                .sorted()
                .toList();
    }

    String require(String name) {
        if (catalog.job(name).isEmpty()
                && instances.newestOfEachJob().stream()
                        .noneMatch(newest -> newest.jobName().equals(name))) {
            throw AdminException.noSuchJob(name);
        }
        return name;
    }
}
