package io.clusterboost.ignite;

import io.clusterboost.ignite.internal.serialization.Codec;
import java.util.function.Predicate;
import org.apache.ignite.Ignite;
import org.apache.ignite.lang.IgniteBiPredicate;
import org.apache.ignite.resources.IgniteInstanceResource;
import org.jspecify.annotations.Nullable;

/** Tries a user's predicate on the node that holds the entries. Nodes of release 0.1.0 know this class by its name, so it must not be moved or renamed. */
@SuppressWarnings("NullAway.Init") // Ignite injects the resource.
final class ValueFilter implements IgniteBiPredicate<Object, byte[]> {

    private static final long serialVersionUID = 1L;

    private final byte[] encodedTest;

    @IgniteInstanceResource
    private transient Ignite ignite;

    private transient @Nullable Predicate<byte[]> test;

    ValueFilter(byte[] encodedTest) {
        this.encodedTest = encodedTest;
    }

    @Override
    public boolean apply(Object key, byte[] value) {
        if (test == null) {
            Codec codec = ignite.cluster()
                    .<String, Codec>nodeLocalMap()
                    .computeIfAbsent(
                            Codec.class.getName(),
                            unused -> new Codec(ignite.configuration().getClassLoader()));
            Predicate<Object> decoded = codec.decode(encodedTest);
            test = bytes -> decoded.test(codec.decode(bytes));
        }
        return test.test(value);
    }
}
