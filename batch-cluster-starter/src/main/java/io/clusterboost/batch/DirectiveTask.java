package io.clusterboost.batch;

import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.ignite.Unaudited;
import io.clusterboost.steps.spi.Crew;
import io.clusterboost.steps.spi.Directive;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Passes a manager's directive to a crew on this node, and answers with its slots; 0 if it is not here yet. */
@Unaudited
final class DirectiveTask implements ClusterTask<DirectiveTask.Request, Integer> {

    record Request(String crewId, Directive directive) {}

    private final Map<String, Crew> crews = new ConcurrentHashMap<>();

    void register(String crewId, Crew crew) {
        crews.put(crewId, crew);
    }

    void unregister(String crewId) {
        crews.remove(crewId);
    }

    @Override
    public Integer run(Request request) {
        Crew crew = crews.get(request.crewId());
        return crew == null ? 0 : crew.direct(request.directive()).join();
    }
}
