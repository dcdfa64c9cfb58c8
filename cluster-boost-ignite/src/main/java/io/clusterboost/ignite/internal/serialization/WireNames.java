package io.clusterboost.ignite.internal.serialization;

import io.clusterboost.ignite.internal.members.CoveringNodes;
import java.util.stream.Stream;
import org.apache.fory.Fory;

/**
 * The names under which our own classes appear within encoded values. They are those that release 0.1.0 reads and
 * writes. What Ignite itself sends by name stands in the root package instead.
 */
final class WireNames {

    private static final String PACKAGE = "io.clusterboost.ignite";

    /** In Java serialization, a field of an exception that is not serializable. */
    static final String ENCODED_FIELD = PACKAGE + ".Throwables$Encoded";

    private WireNames() {}

    static void registerWith(Fory fory) {
        Stream.of(Patch.class.getDeclaredClasses())
                .forEach(part -> fory.register(part, PACKAGE, "Patch$" + part.getSimpleName()));
        // Release 0.1.0 has no such class. It reads the keys of a map as a plain set, which is all that must arrive.
        fory.register(CoveringNodes.class, "java.util", "WeakHashMap$KeySet");
    }
}
