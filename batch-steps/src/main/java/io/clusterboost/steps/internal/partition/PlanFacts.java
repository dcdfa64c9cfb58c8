package io.clusterboost.steps.internal.partition;

import io.clusterboost.mapping.internal.text.StoredText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What was decided once for a run and is stored with its plan, by name. A plan of release 0.1.0 has no facts. */
public record PlanFacts(Map<String, @Nullable String> values) {

    public static final PlanFacts NONE = new PlanFacts(Map.of());

    static PlanFacts decode(@Nullable String text) {
        return text == null ? NONE : new PlanFacts(StoredText.decode(text));
    }

    String encode() {
        return StoredText.encode(values);
    }

    public Optional<String> find(String name) {
        return Optional.ofNullable(values.get(name));
    }

    public PlanFacts with(String name, String value) {
        Map<String, @Nullable String> more = new LinkedHashMap<>(values);
        more.put(name, value);
        return new PlanFacts(more);
    }
}
