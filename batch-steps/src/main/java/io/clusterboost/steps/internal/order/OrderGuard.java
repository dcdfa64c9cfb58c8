package io.clusterboost.steps.internal.order;

import io.clusterboost.jdbc.internal.columns.KeyColumn;
import io.clusterboost.readers.Source;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.definition.OrderNeeds;
import io.clusterboost.steps.internal.partition.JdbcPartitionStore;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PartitionStore;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.steps.internal.partition.RunStore;
import io.clusterboost.writers.internal.effects.Footprint;
import java.util.List;
import java.util.stream.IntStream;

/** Holds the workers of one node to a run's order. Thread-safe. */
public final class OrderGuard<I, O> {

    private final BoundStep<I, O> step;
    private final Source<I> source;
    private final String settings;
    private final PlanFacts facts;
    private final Order order;
    private final JdbcPartitionStore store;
    private final List<List<KeyColumn>> columns;

    public OrderGuard(BoundStep<I, O> step, RunStore.StoredPlan plan, JdbcPartitionStore store) {
        this.step = step;
        this.settings = plan.settings();
        this.facts = plan.facts();
        this.order = Order.of(plan.facts(), step);
        this.source =
                order.mode() == Order.Mode.ONE_PASS ? step.source().traits().inOnePass() : step.source();
        this.store = allowsAnyOrder() ? store : store.takenInOrder();
        this.columns = order.keys().stream()
                .map(key -> footprintOf(key).columns(List.copyOf(key.from().keySet())))
                .toList();
    }

    public BoundStep<I, O> step() {
        return step;
    }

    public String settings() {
        return settings;
    }

    public PlanFacts facts() {
        return facts;
    }

    public PartitionStore store() {
        return store;
    }

    public boolean allowsAnyOrder() {
        return order.mode() == Order.Mode.ANY;
    }

    public Source<I> source() {
        return source;
    }

    public KeyWatch watch(Partition partition) {
        return new KeyWatch(
                comparisons(false).stream().filter(key -> !isProved(key)).toList(),
                allowsAnyOrder() ? null : aheadOf(partition),
                !step.rejects().sensitive().isEmpty());
    }

    /** Planning has seen every key of a file, and these rows pass no code that could change one. */
    private boolean isProved(KeyComparison key) {
        return source.traits().hasShownEveryKey()
                && !step.transforms()
                && step.definition().listeners().isEmpty()
                && key.footprint().takesWholeMaps();
    }

    public RefusalWatch watchRefusals(Partition partition) {
        OrderNeeds needs = step.orderNeeds();
        return new RefusalWatch(
                allowsAnyOrder() && !needs.anyOrder() && needs.footprints().size() > 1,
                comparisons(true),
                aheadOf(partition));
    }

    public GrowthWatch watchGrowth(Partition partition) {
        return new GrowthWatch(step, settings, store, partition.number(), order.hasDistinctKeys());
    }

    private WrittenAhead aheadOf(Partition partition) {
        return new WrittenAhead(source, settings, store, partition.number());
    }

    private List<KeyComparison> comparisons(boolean unchecked) {
        return IntStream.range(0, columns.size())
                .filter(at -> (order.keys().get(at).purpose() == Order.Purpose.UNCHECKED) == unchecked)
                .mapToObj(at -> new KeyComparison(
                        order.keys().get(at), footprintOf(order.keys().get(at)), columns.get(at)))
                .toList();
    }

    private Footprint footprintOf(Order.CarriedKey key) {
        return step.orderNeeds().footprints().get(key.footprint());
    }
}
