package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.SampleJobs;
import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Test;

class ClusteredNodesIT extends TwoNodesContract {

    ClusteredNodesIT() {
        super(TestDatabase.postgres(), "cluster.enabled=true", "cluster.name=admin-nodes");
    }

    @Test
    void aLivingNodesJobCannotBeRecoveredFromAnother() {
        long id = one.run("waiting", null, "STARTED");

        other.post("/jobexecutions/" + id + "/recover").refusal(400, "JobExecutionIsRunningException");

        one.bean(SampleJobs.class).release(id);
        other.awaitStatus(id, "COMPLETED");
    }
}
