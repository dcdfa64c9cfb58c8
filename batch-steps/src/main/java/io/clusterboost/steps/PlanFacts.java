package io.clusterboost.steps;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What was decided once for a run and is stored with its plan, by name. A plan of release 0.1.0 has no facts. */
record PlanFacts(Map<String, @Nullable String> values) {

    static final PlanFacts NONE = new PlanFacts(Map.of());

    static PlanFacts decode(@Nullable String text) {
        return text == null ? NONE : new PlanFacts(Pairs.decode(text));
    }

    String encode() {
        return Pairs.encode(values);
    }

    Optional<String> find(String name) {
        return Optional.ofNullable(values.get(name));
    }

    PlanFacts with(String name, String value) {
        Map<String, @Nullable String> more = new LinkedHashMap<>(values);
        more.put(name, value);
        return new PlanFacts(more);
    }
}
