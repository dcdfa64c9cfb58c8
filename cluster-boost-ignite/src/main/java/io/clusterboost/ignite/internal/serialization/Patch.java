package io.clusterboost.ignite.internal.serialization;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A change to a value, stored in place of its outcome by a node that lacks some of the value's fields. It names only what
 * has changed, so that each release can apply it to its own view. {@link Differ} makes one and {@link Patcher} applies it.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
sealed interface Patch {

    record None() implements Patch {}

    /** Replaces a value by an encoded one, and then changes that. */
    record Value(byte[] encoded, Patch then) implements Patch {}

    /** Changes fields of an object. */
    record Fields(Map<String, Patch> byName) implements Patch {}

    /**
     * Lists all entries of a map.
     *
     * @param empty an encoded map to fill; null for one that cannot be modified
     */
    record Entries(byte @Nullable [] empty, List<Entry> entries) implements Patch {}

    record Entry(byte[] key, Patch value) {}

    /**
     * Lists all elements of a list or an array, each as a {@link Value} or as {@link Kept}.
     *
     * @param empty an encoded list to fill; null for an array, or a list that cannot be modified
     */
    record Elements(byte @Nullable [] empty, List<Patch> elements) implements Patch {}

    /** The element that was at this index. */
    record Kept(int index) implements Patch {}

    /** One patch for both, so that a value does not grow with every change. */
    default Patch andThen(Patch next) {
        if (next instanceof None) {
            return this;
        }
        if (this instanceof Value value && !(next instanceof Value)) {
            return new Value(value.encoded(), value.then().andThen(next));
        }
        if (this instanceof Fields first && next instanceof Fields second) {
            Map<String, Patch> both = new HashMap<>(first.byName());
            second.byName().forEach((name, patch) -> both.merge(name, patch, Patch::andThen));
            return new Fields(both);
        }
        if (this instanceof Entries first && next instanceof Entries second) {
            Map<ByteBuffer, Patch> earlier = new HashMap<>();
            first.entries().forEach(entry -> earlier.put(ByteBuffer.wrap(entry.key()), entry.value()));
            return new Entries(
                    second.empty(),
                    second.entries().stream()
                            .map(entry -> new Entry(
                                    entry.key(),
                                    earlier.getOrDefault(ByteBuffer.wrap(entry.key()), new None())
                                            .andThen(entry.value())))
                            .toList());
        }
        if (this instanceof Elements first && next instanceof Elements second) {
            return new Elements(
                    second.empty(),
                    second.elements().stream()
                            .map(element -> element instanceof Kept kept
                                    ? first.elements().get(kept.index())
                                    : element)
                            .toList());
        }
        return next;
    }
}
