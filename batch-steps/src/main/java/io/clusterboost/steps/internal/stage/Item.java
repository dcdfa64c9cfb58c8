package io.clusterboost.steps.internal.stage;

import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An item as a stage that sees many at once gets it. One that the stage does not answer is filtered out. */
public final class Item {

    private final Part part;
    private final Supplier<String> key;

    private @Nullable Object answer;
    private boolean many;
    private @Nullable Exception rejection;

    public Item(Part part, Supplier<String> key) {
        this.part = part;
        this.key = key;
    }

    public Object value() {
        return part.value();
    }

    /** See {@link ItemKeys}. */
    public String key() {
        return key.get();
    }

    /** Null filters the item out. */
    public void answer(@Nullable Object output) {
        answer = output;
        many = false;
    }

    public void answerWithAll(Collection<?> outputs) {
        answer = outputs;
        many = true;
    }

    /** Makes the item's row a bad one, with all else that came of it. Without a reject limit, that fails the step. */
    public void reject(Exception reason) {
        rejection = reason;
    }

    public @Nullable Exception rejection() {
        return rejection;
    }

    /** The same item with no answer, for another try. */
    public Item unanswered() {
        return new Item(part, key);
    }

    public void addAnswerTo(List<Part> outputs) {
        part.addResult(answer, many, outputs);
    }
}
