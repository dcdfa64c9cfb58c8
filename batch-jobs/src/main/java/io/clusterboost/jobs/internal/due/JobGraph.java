package io.clusterboost.jobs.internal.due;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which jobs of a routine come after which. Immutable. */
public final class JobGraph {

    private final Map<String, Set<String>> predecessors = new HashMap<>();

    /** Each job is entered after all that it depends on. */
    private final Map<String, Set<String>> upstream = new LinkedHashMap<>();

    public JobGraph(String routine, Map<String, Set<String>> declared) {
        declared.forEach(
                (job, before) -> predecessors.put(job, Collections.unmodifiableSet(new LinkedHashSet<>(before))));
        declared.keySet().forEach(job -> enter(routine, job, new ArrayList<>()));
    }

    List<String> jobs() {
        return List.copyOf(upstream.keySet());
    }

    public boolean has(String job) {
        return upstream.containsKey(job);
    }

    Set<String> predecessorsOf(String job) {
        return predecessors.getOrDefault(job, Set.of());
    }

    /** All that the job depends on, also through others: passing over one job must not release it from the rest. */
    Set<String> upstreamOf(String job) {
        return upstream.getOrDefault(job, Set.of());
    }

    private void enter(String routine, String job, List<String> path) {
        if (has(job)) {
            return;
        }
        if (path.contains(job)) {
            throw new IllegalArgumentException("Routine '%s' has a cycle: %s follows %s. Remove one of these links."
                    .formatted(routine, String.join(" follows ", path.subList(path.indexOf(job), path.size())), job));
        }
        if (!predecessors.containsKey(job)) {
            throw new IllegalArgumentException(
                    "In routine '%s', job '%s' follows '%s', which the routine does not run. Add it with run(...)."
                            .formatted(routine, path.get(path.size() - 1), job));
        }
        path.add(job);
        Set<String> all = new LinkedHashSet<>();
        for (String before : predecessorsOf(job)) {
            enter(routine, before, path);
            all.addAll(upstreamOf(before));
            all.add(before);
        }
        path.remove(job);
        upstream.put(job, all);
    }
}
