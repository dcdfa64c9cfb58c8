package io.clusterboost.harness;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** How often something is measured, after some rounds that only warm it up. */
public record Rounds(int warmUps, int measured) {

    /** From the options {@code warmups} and {@code rounds}. */
    public static Rounds of(Options options) {
        return new Rounds(options.number("warmups", 2), options.number("rounds", 5));
    }

    public <T> List<T> run(Supplier<T> measurement) {
        return inTurns(Map.of("", measurement)).values().iterator().next();
    }

    /** Each round has another order, so that drift hits all alike. The results keep the map's order. */
    public <T> Map<String, List<T>> inTurns(Map<String, Supplier<T>> measurements) {
        Map<String, List<T>> results = new LinkedHashMap<>();
        measurements.keySet().forEach(name -> results.put(name, new ArrayList<>()));
        List<Map.Entry<String, Supplier<T>>> order = new ArrayList<>(measurements.entrySet());
        for (int round = -warmUps; round < measured; round++) {
            for (Map.Entry<String, Supplier<T>> each : order) {
                T result = each.getValue().get();
                if (round >= 0) {
                    Objects.requireNonNull(results.get(each.getKey())).add(result);
                }
            }
            Collections.rotate(order, 1);
        }
        return results;
    }

    @Override
    public String toString() {
        return measured + " rounds after " + warmUps + " to warm up";
    }
}
