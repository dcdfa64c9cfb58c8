package io.clusterboost.ignite;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A chain up to a step that takes an {@code A} and gives an {@code R}. Consecutive maps run back to back on each node;
 * {@code filter} and {@code reduce} wait for all nodes, and run on the caller.
 */
@SuppressWarnings("UnusedTypeParameter") // The input's type is there for the reader.
public final class ChainStep<A extends @Nullable Object, R extends @Nullable Object> {

    private final Chain chain;

    /** Runs the chain up to its last barrier, and gives each remaining node's input. */
    private final Supplier<ChainRunner.Values> inputs;

    /** The steps since that barrier. */
    private final List<Class<?>> beans;

    ChainStep(Chain chain, Supplier<ChainRunner.Values> inputs, List<Class<?>> beans) {
        this.chain = chain;
        this.inputs = inputs;
        this.beans = beans;
    }

    /** Feeds each node's result to its own bean of this type. */
    public <N extends @Nullable Object> ChainStep<R, N> map(Class<? extends ClusterTask<? super R, N>> bean) {
        return new ChainStep<>(
                chain,
                inputs,
                Stream.<Class<?>>concat(beans.stream(), Stream.of(bean)).toList());
    }

    /** Goes on with only the nodes whose result passes, each with its own. */
    public ChainStep<R, R> filter(Predicate<ChainResult<R>> test) {
        return afterBarrier(results -> results.stream().filter(test).toList());
    }

    /** Folds the results into one value, which every remaining node gets. */
    public <F extends @Nullable Object> ChainStep<F, F> reduce(Function<Collection<R>, F> fold) {
        return afterBarrier(results -> results.isEmpty()
                ? List.of()
                : toEach(results.stream().map(ChainResult::nodeId).toList(), fold.apply(valuesOf(results))));
    }

    /** Folds the results into one value, and feeds it to this bean on every remaining node. */
    public <F extends @Nullable Object, N extends @Nullable Object> ChainStep<F, N> reduce(
            Function<Collection<R>, F> fold, Class<? extends ClusterTask<? super F, N>> bean) {
        return reduce(fold).map(bean);
    }

    /** Waits for all nodes, drops their results, and runs this bean with null. */
    @SuppressWarnings("NullAway") // Whoever picks this form has a step that takes null.
    public <I extends @Nullable Object, N extends @Nullable Object> ChainStep<I, N> reduce(
            Class<? extends ClusterTask<I, N>> bean) {
        return this.<I>reduce(results -> null).map(bean);
    }

    /**
     * Runs the whole chain, and returns the result of each node that is still in it.
     *
     * @throws ClusterTaskException if a step fails on any node; nothing after the next barrier runs
     */
    public Collection<ChainResult<R>> run() {
        return runOn(inputs.get());
    }

    /** Runs the whole chain, and folds its results. */
    public <F extends @Nullable Object> F collect(Function<Collection<R>, F> fold) {
        return fold.apply(valuesOf(run()));
    }

    /** The id under which the chain's steps are audited. */
    public String getTrackingId() {
        return chain.getTrackingId();
    }

    static <T extends @Nullable Object> List<ChainResult<T>> toEach(Collection<String> nodes, T value) {
        return nodes.stream().map(node -> new ChainResult<>(node, value)).toList();
    }

    private <N extends @Nullable Object> ChainStep<N, N> afterBarrier(
            Function<List<ChainResult<R>>, List<ChainResult<N>>> next) {
        return new ChainStep<>(
                chain,
                () -> {
                    ChainRunner.Values given = inputs.get();
                    return given.with(next.apply(runOn(given)));
                },
                List.of());
    }

    @SuppressWarnings("unchecked") // The signatures above have tied each step's output to the next one's input.
    private List<ChainResult<R>> runOn(ChainRunner.Values given) {
        return (List<ChainResult<R>>)
                (beans.isEmpty() || given.byNode().isEmpty() ? given.byNode() : ChainRunner.send(chain, beans, given));
    }

    private List<R> valuesOf(Collection<ChainResult<R>> results) {
        return results.stream().map(ChainResult::result).toList();
    }
}
