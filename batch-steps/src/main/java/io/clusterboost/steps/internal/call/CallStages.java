package io.clusterboost.steps.internal.call;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.steps.BatchCall;
import io.clusterboost.steps.CallBatch;
import io.clusterboost.steps.KeyedCall;
import io.clusterboost.steps.internal.stage.CallFailure;
import io.clusterboost.steps.internal.stage.Item;
import io.clusterboost.steps.internal.stage.Stage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.ItemStream;
import org.springframework.util.Assert;

/** Makes stages of the functions that users give to {@code call} and {@code callInBatches}. */
public final class CallStages {

    private static final String KIND = "call";

    private CallStages() {}

    public static <T, R> Stage plain(ItemProcessor<T, R> function) {
        requireNoState(function);
        return new Stage.Remote(KIND, 1, false, items -> items.get(0).answer(function.process(valueOf(items.get(0)))));
    }

    public static <T, R> Stage keyed(KeyedCall<T, R> function) {
        return new Stage.Remote(KIND, 1, false, items -> {
            Item item = items.get(0);
            item.answer(function.call(valueOf(item), item.key()));
        });
    }

    public static <T, R> Stage batched(int size, BatchCall<T, R> function) {
        Assert.isTrue(size > 0, () -> "A batch must have room for at least 1 item, not " + size);
        return new Stage.Remote(KIND, size, true, items -> {
            Batch<T> batch = new Batch<>(items);
            List<? extends @Nullable R> answers = function.call(batch.values(), batch);
            if (answers == null || answers.size() != items.size()) {
                throw new CallFailure("it gave %d answers for %d items. Return one for each item, in their order"
                        .formatted(answers == null ? 0 : answers.size(), items.size()));
            }
            Iterator<Item> asked = items.iterator();
            answers.forEach(answer -> asked.next().answer(answer));
        });
    }

    public static void requireNoState(Object function) {
        Assert.isTrue(
                !(function instanceof ItemStream),
                "An ItemStream cannot be a call, since many threads share it and it runs ahead of the checkpoint");
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The builder has matched the stages' types.
    private static <T> T valueOf(Item item) {
        return (T) item.value();
    }

    private record Batch<T>(List<Item> items) implements CallBatch<T> {

        /** Unmodifiable, as sorting them would give each item another's answer. */
        List<T> values() {
            return items.stream().map(CallStages::<T>valueOf).toList();
        }

        @Override
        public List<String> keys() {
            return items.stream().map(Item::key).toList();
        }

        @Override
        public void reject(int index, String reason) {
            items.get(index).reject(new BadDataException(reason));
        }

        @Override
        public <R, K> List<@Nullable R> match(
                Collection<? extends R> answers, Function<? super T, K> idOfItem, Function<? super R, K> idOfAnswer) {
            List<K> ids = values().stream().<K>map(idOfItem).toList();
            Map<K, Integer> expected = new HashMap<>();
            ids.forEach(id -> expected.merge(id, 1, Integer::sum));
            Map<K, Deque<R>> byId = new HashMap<>();
            for (R answer : answers) {
                K id = idOfAnswer.apply(answer);
                if (expected.merge(id, -1, Integer::sum) < 0) {
                    throw new CallFailure("it gave an answer that is repeated, or belongs to none of its items");
                }
                Deque<R> alike = byId.computeIfAbsent(id, first -> new ArrayDeque<>());
                if (!alike.isEmpty() && !alike.element().equals(answer)) {
                    throw new CallFailure("it gave different answers for items that have the same id, so they cannot"
                            + " be matched. Match them by something that tells the items apart, such as their keys");
                }
                alike.add(answer);
            }
            List<@Nullable R> ordered = new ArrayList<>();
            for (int index = 0; index < ids.size(); index++) {
                Deque<R> found = byId.get(ids.get(index));
                R answer = found == null ? null : found.poll();
                if (answer == null && items.get(index).rejection() == null) {
                    throw new CallFailure("it gave no answer for the item at index " + index);
                }
                ordered.add(answer);
            }
            return ordered;
        }
    }
}
