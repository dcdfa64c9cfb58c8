package io.clusterboost.steps.internal.order;

import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.partition.PlanFacts;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * In which order a run writes its rows. It is stored among the plan's facts.
 *
 * @param why what the report says; empty where the order is free, or the user asked for it
 * @param keys what must hold of each row, or else the mode is not enough
 */
public record Order(Mode mode, String why, List<CarriedKey> keys) {

    enum Mode {
        ANY,
        /** One partition at a time, in the order of the source. */
        SOURCE,
        /** One query and one transaction, so that the step never reads what it has written. */
        ONE_PASS
    }

    /**
     * A key of the target that must have the source's values, or none.
     *
     * @param footprint the index of its table among the writer's
     * @param from by column of the key, the source's column; null where the value does not matter
     */
    record CarriedKey(int footprint, Purpose purpose, Map<String, @Nullable String> from) {}

    enum Purpose {
        /** No two rows have one key. */
        DISTINCT,
        /** The step reads the table, and each row stays where it was read. */
        STAYS,
        /** The same, or the row is new and numbered beyond the last range. */
        STAYS_OR_FOLLOWS,
        /** Rows were committed in any order while a clash in this key still failed the step. Now it sets a row aside. */
        UNCHECKED;

        boolean guardsOwnSource() {
            return this == STAYS || this == STAYS_OR_FOLLOWS;
        }
    }

    static final Order ANY = new Order(Mode.ANY, "", List.of());

    private static final String MODE = "order";
    private static final String WHY = "order.why";
    private static final String KEYS = "order.keys";

    /** What was planned, unless the user has since asked for more or for less. */
    public static Order of(PlanFacts facts, BoundStep<?, ?> step) {
        Order planned = new Order(
                facts.find(MODE).map(Mode::valueOf).orElse(Mode.ANY),
                facts.find(WHY).orElse(""),
                facts.find(KEYS).stream()
                        .flatMap(String::lines)
                        .map(Order::decode)
                        .toList());
        if (planned.mode() == Mode.ONE_PASS) {
            return planned;
        }
        Order asked = step.orderNeeds().anyOrder() ? planned.forOwnSourceOnly() : planned;
        return step.divisible() ? asked : new Order(Mode.SOURCE, "", asked.keys());
    }

    Order forOwnSourceOnly() {
        return ANY.watching(
                keys.stream().filter(key -> key.purpose().guardsOwnSource()).toList());
    }

    static Order inOnePass(String table) {
        return new Order(
                Mode.ONE_PASS,
                "one query and one transaction, because the step could read its own writes to " + table + ".",
                List.of());
    }

    Order inSourceOrder(String reason) {
        return new Order(
                Mode.SOURCE,
                "one worker wrote in the source's order, because " + reason
                        + ". If the order does not matter, set anyOrder on the step.",
                keys);
    }

    /** Whether the run has found that no two of its rows share a key of the target. */
    public boolean hasDistinctKeys() {
        return mode == Mode.ANY && keys.stream().anyMatch(key -> key.purpose() == Purpose.DISTINCT);
    }

    Order watching(List<CarriedKey> more) {
        return new Order(mode, why, Stream.concat(keys.stream(), more.stream()).toList());
    }

    PlanFacts addTo(PlanFacts facts) {
        return facts.with(MODE, mode.name())
                .with(WHY, why)
                .with(KEYS, keys.stream().map(Order::encode).collect(Collectors.joining("\n")));
    }

    private static String encode(CarriedKey key) {
        return key.footprint() + " " + key.purpose() + " " + StoredText.encode(key.from());
    }

    private static CarriedKey decode(String line) {
        String[] parts = line.split(" ", 3);
        return new CarriedKey(Integer.parseInt(parts[0]), Purpose.valueOf(parts[1]), StoredText.decode(parts[2]));
    }
}
