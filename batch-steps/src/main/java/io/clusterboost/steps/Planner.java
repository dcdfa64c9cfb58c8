package io.clusterboost.steps;

import io.clusterboost.readers.Plan;

/** Makes a new plan: it divides the source, and decides what must then hold for the whole run. */
record Planner(BoundStep<?, ?> step, StepServices services) {

    record Planned(Plan plan, PlanFacts facts) {}

    /** @param facts those that are known before the source is divided */
    Planned plan(PlanFacts facts) {
        return new OrderPlanner(step).plan(divide(), facts);
    }

    private Plan divide() {
        int set = step.definition().partitions();
        if (!step.divisible()) {
            return step.source().plan(1);
        }
        int nodes = 1 + services.nodes().get().peers().size();
        return set > 0
                ? step.source().plan(set, 1)
                : step.source().plan(services.crews().slots() * nodes);
    }
}
