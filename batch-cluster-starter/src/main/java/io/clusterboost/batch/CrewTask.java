package io.clusterboost.batch;

import io.clusterboost.batch.internal.work.CrewHost;
import io.clusterboost.batch.internal.work.Work;
import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.ignite.Unaudited;
import io.clusterboost.ignite.internal.serialization.Codec;
import io.clusterboost.steps.spi.Assignment;
import org.jspecify.annotations.Nullable;

/** Runs this node's crew for a manager on another node. */
@Unaudited
record CrewTask(CrewHost host, Codec codec) implements ClusterTask<CrewTask.Request, Reply> {

    record Request(Assignment assignment, @Nullable String requiredVersion) {}

    @Override
    public Reply run(Request request) {
        return Reply.of(host.run(new Work.ParallelCrew(request.assignment(), request.requiredVersion())), codec);
    }
}
