package io.clusterboost.ignite.internal.keys;

import io.clusterboost.jdbc.SetupException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.springframework.core.ResolvableType;
import org.springframework.util.Assert;

/**
 * Gives equal keys one and the same encoding, and different keys different ones. A general serializer promises neither.
 * The encoding is the text of the key's scalars, each ended by a comma.
 */
public final class KeyCodec<K> {

    private final Class<?> type;
    private final KeyShape shape;

    private KeyCodec(Class<?> type, KeyShape shape) {
        this.type = type;
        this.shape = shape;
    }

    public static <K> KeyCodec<K> of(ResolvableType type, String repository) {
        try {
            return new KeyCodec<>(type.toClass(), KeyShape.of(type, Set.of()));
        } catch (IllegalArgumentException unfit) {
            throw new SetupException(
                    "The repository '%s' cannot promise that equal keys find the same entry: %s."
                            .formatted(repository, unfit.getMessage()),
                    "Use as key a string, number, boolean, UUID, enum or java.time value, a record of them, or a class of them whose equals compares every field.");
        }
    }

    public Object encode(K key) {
        Assert.notNull(key, "A repository holds no null keys");
        if (isNative()) {
            return type.cast(key);
        }
        StringBuilder text = new StringBuilder();
        shape.write(key, text);
        return text.toString();
    }

    @SuppressWarnings("unchecked") // The shape was made from the key's type.
    public K decode(Object encoded) {
        return (K)
                (isNative()
                        ? encoded
                        : Objects.requireNonNull(shape.read(
                                List.of(((String) encoded).split(",", -1)).iterator())));
    }

    private boolean isNative() {
        return type == Long.class || type == Integer.class;
    }
}
