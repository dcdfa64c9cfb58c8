package io.clusterboost.admin;

import java.util.List;
import java.util.stream.Stream;

/** The jobs that this node has, and those that have run on any node. */
record KnownJobs(JobCatalog catalog, InstanceHistory instances) {

    List<String> names() {
        return names(instances.newestOfEachJob());
    }

    List<String> names(List<InstanceHistory.Instance> newest) {
        return Stream.concat(catalog.byName().keySet().stream(), newest.stream().map(InstanceHistory.Instance::jobName))
                .distinct()
                .sorted()
                .toList();
    }

    String require(String name) {
        if (catalog.find(name).isEmpty() && !names().contains(name)) {
            throw AdminException.noSuchJob(name);
        }
        return name;
    }
}
