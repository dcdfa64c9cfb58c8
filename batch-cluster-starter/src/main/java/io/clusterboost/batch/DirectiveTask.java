package io.clusterboost.batch;

import io.clusterboost.batch.internal.work.CrewHost;
import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.ignite.Unaudited;
import io.clusterboost.steps.spi.Directive;

/** Passes a manager's directive to a crew on this node, and answers with its slots; 0 if it is not here yet. */
@Unaudited
record DirectiveTask(CrewHost host) implements ClusterTask<DirectiveTask.Request, Integer> {

    record Request(String crewId, Directive directive) {}

    @Override
    public Integer run(Request request) {
        return host.direct(request.crewId(), request.directive());
    }
}
