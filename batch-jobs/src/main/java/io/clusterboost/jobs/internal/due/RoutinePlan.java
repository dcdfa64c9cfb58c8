package io.clusterboost.jobs.internal.due;

import io.clusterboost.jobs.Routine;
import io.clusterboost.jobs.RoutineRun.Origin;
import java.util.List;
import java.util.Set;

/** A routine as it was declared. */
public record RoutinePlan(
        String name,
        String parameter,
        JobGraph graph,
        Timetable timetable,
        int catchUp,
        int datesAtOnce,
        int backfillAtOnce)
        implements Routine {

    @Override
    public List<String> jobs() {
        return graph.jobs();
    }

    @Override
    public Set<String> predecessorsOf(String job) {
        return graph.predecessorsOf(job);
    }

    int atOnce(Origin origin) {
        return origin == Origin.BACKFILL ? backfillAtOnce : datesAtOnce;
    }
}
