package io.clusterboost.steps.internal.order;

import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.internal.keys.Distinction;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.definition.OrderNeeds;
import io.clusterboost.steps.internal.order.Order.CarriedKey;
import io.clusterboost.steps.internal.order.Order.Mode;
import io.clusterboost.steps.internal.order.Order.Purpose;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.writers.internal.effects.Footprint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides whether a run may write in any order and still give the result of one thread. */
public record OrderPlanner(BoundStep<?, ?> step) {

    public record Planned(Plan plan, PlanFacts facts) {}

    private static final String REJECTS = "order.rejects";

    /** Adds the order to a plan, and joins its ranges where only one worker may start. */
    public Planned plan(Plan plan, PlanFacts facts) {
        Order own = forOwnSource(plan.settings());
        Order order = own.mode() == Mode.ONE_PASS ? own : forTarget(own, plan.settings());
        // A step that reads its own target splits once it has committed. Until then it can still go in one pass.
        boolean whole = order.mode() != Mode.ANY || !own.keys().isEmpty();
        return new Planned(
                whole ? joined(plan) : plan, order.addTo(facts).with(REJECTS, String.valueOf(setsRowsAside())));
    }

    /**
     * The facts for a restart. A reject limit that is new makes the order of clashing rows matter, and the rows that are
     * committed were written without regard to it.
     *
     * @param readable whether this node can read the source
     */
    public PlanFacts resume(String settings, PlanFacts facts, boolean readable) {
        Order before = Order.of(facts, step);
        boolean newLimit = setsRowsAside() && facts.find(REJECTS).equals(Optional.of("false"));
        if (!newLimit || step.orderNeeds().anyOrder() || before.mode() == Mode.ONE_PASS) {
            return facts;
        }
        List<CarriedKey> unchecked = clashingKeys();
        if (unchecked.isEmpty()) {
            return facts;
        }
        Order now = before.mode() == Mode.SOURCE
                ? before
                : readable
                        ? forTarget(before.forOwnSourceOnly(), settings)
                        : before.inSourceOrder("the reject limit is new");
        // What shows the source's keys to be distinct also holds for the rows that no processor has touched.
        boolean distinct = now.mode() == Mode.ANY && !step.transforms();
        return (distinct ? now : now.watching(unchecked)).addTo(facts).with(REJECTS, "true");
    }

    private boolean setsRowsAside() {
        return step.rejects().limit() > 0;
    }

    /** A key without sources is one of which the source cannot tell what was written. */
    private List<CarriedKey> clashingKeys() {
        List<CarriedKey> keys = new ArrayList<>();
        List<Footprint> footprints = step.orderNeeds().footprints();
        for (int index = 0; index < footprints.size(); index++) {
            Footprint footprint = footprints.get(index);
            List<List<String>> contested = new ArrayList<>(footprint.contested(true));
            contested.removeAll(footprint.contested(false));
            boolean obstructed = footprint.obstacle(true).isPresent();
            boolean told = !step.transforms() && footprint.showsValues() && footprint.takesWholeItems();
            if (obstructed || (!told && !contested.isEmpty())) {
                keys.add(carried(index, Purpose.UNCHECKED, List.of(), Map.of()));
            } else {
                for (List<String> key : contested) {
                    keys.add(carried(index, Purpose.UNCHECKED, key, underOwnNames(key)));
                }
            }
        }
        return keys;
    }

    private static Map<String, String> underOwnNames(List<String> columns) {
        return columns.stream().collect(Collectors.toMap(column -> column, column -> column));
    }

    private Order forTarget(Order own, String settings) {
        OrderNeeds needs = step.orderNeeds();
        if (!step.divisible()) {
            return new Order(Mode.SOURCE, "", own.keys());
        }
        if (needs.anyOrder()) {
            return own;
        }
        boolean rejects = setsRowsAside();
        Optional<String> obstacle = needs.obstacle()
                .or(() -> needs.footprints().stream()
                        .flatMap(footprint -> footprint.obstacle(rejects).stream())
                        .findFirst());
        if (obstacle.isPresent()) {
            return own.inSourceOrder(obstacle.get());
        }
        List<CarriedKey> keys = new ArrayList<>();
        for (int index = 0; index < needs.footprints().size(); index++) {
            Footprint footprint = needs.footprints().get(index);
            for (List<String> key : footprint.contested(rejects)) {
                if (!footprint.showsValues()) {
                    return own.inSourceOrder("the step cannot see the keys that are written to "
                            + footprint.table().name());
                }
                Distinction found = distinctIn(settings, footprint, key);
                if (found.equals(Distinction.UNDIVIDED)) {
                    return new Order(Mode.SOURCE, "", own.keys());
                }
                if (found.carried().isEmpty() && !mayBeLeftOut(footprint, key, found)) {
                    return own.inSourceOrder(found.doubt());
                }
                keys.add(carried(index, Purpose.DISTINCT, key, found.carried()));
            }
        }
        return own.watching(keys);
    }

    /** Rows that leave a key to the database cannot meet in it, and the check of each row finds those that do not. */
    private boolean mayBeLeftOut(Footprint footprint, List<String> key, Distinction found) {
        return (found.lacking() || step.transforms())
                && !key.equals(footprint.key())
                && footprint.table().columns().stream()
                        .anyMatch(column -> key.contains(column.name()) && !column.required());
    }

    /** The last range ends at the greatest key, so rows that are numbered beyond it are never read. */
    private Order forOwnSource(String settings) {
        List<CarriedKey> keys = new ArrayList<>();
        List<Footprint> footprints = step.orderNeeds().footprints();
        for (int index = 0; index < footprints.size(); index++) {
            Footprint footprint = footprints.get(index);
            List<String> paging =
                    step.source().traits().pagesThrough(settings, footprint.dataSource(), footprint.table());
            List<String> columns =
                    paging.stream().map(part -> part.replaceFirst(" desc$", "")).toList();
            // A query may give a column another name.
            boolean renamed = !columns.stream().allMatch(footprint::hasColumn);
            if (renamed ? !footprint.changed().isEmpty() : !Collections.disjoint(columns, footprint.changed())) {
                return Order.inOnePass(footprint.table().name());
            }
            if (columns.isEmpty() || !footprint.inserts()) {
                continue;
            }
            boolean follows = !renamed
                    && columns.size() == 1
                    && columns.equals(paging)
                    && footprint.numbersUpwards(columns.get(0));
            boolean stays = Set.copyOf(columns).equals(Set.copyOf(footprint.key()));
            if (!footprint.showsValues() || !(follows || stays)) {
                return Order.inOnePass(footprint.table().name());
            }

            keys.add(carried(
                    index, follows ? Purpose.STAYS_OR_FOLLOWS : Purpose.STAYS, columns, underOwnNames(columns)));
        }
        return Order.ANY.watching(keys);
    }

    private Distinction distinctIn(String settings, Footprint footprint, List<String> key) {
        boolean renamed = step.transforms() || step.orderNeeds().footprints().size() > 1;
        return step.source().traits().distinctIn(settings, footprint.columns(key), renamed);
    }

    private static CarriedKey carried(int footprint, Purpose purpose, List<String> key, Map<String, String> sources) {
        Map<String, @Nullable String> from = new LinkedHashMap<>();
        key.forEach(column -> from.put(column, sources.get(column)));
        return new CarriedKey(footprint, purpose, from);
    }

    /** Ranges that do not meet are left as they are, and taken in turn. */
    private static Plan joined(Plan plan) {
        List<Range> ranges = plan.ranges();
        boolean meet = ranges.size() > 1
                && IntStream.range(1, ranges.size())
                        .allMatch(at -> ranges.get(at).after() != null
                                && Objects.equals(
                                        ranges.get(at).after(),
                                        ranges.get(at - 1).through()));
        return meet
                ? new Plan(
                        plan.settings(),
                        List.of(new Range(
                                ranges.get(0).after(),
                                ranges.get(ranges.size() - 1).through())),
                        plan.size())
                : plan;
    }
}
