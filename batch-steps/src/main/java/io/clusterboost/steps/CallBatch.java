package io.clusterboost.steps;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The items of one {@link BatchCall}. It is of use only until that call returns. */
public interface CallBatch<T> {

    /** A key for each item, as {@link KeyedCall} gets it. After a takeover an item may be in another batch. */
    List<String> keys();

    /** Makes the row of the item at this index a bad one. The item keeps its place among the answers, with any value. */
    void reject(int index, String reason);

    /**
     * Puts answers that name their items into the items' order. The step fails if an item that is not rejected has no
     * answer, if an answer is repeated or belongs to no item, or if items that share an id get unequal answers.
     */
    <R, K> List<@Nullable R> match(
            Collection<? extends R> answers, Function<? super T, K> idOfItem, Function<? super R, K> idOfAnswer);
}
