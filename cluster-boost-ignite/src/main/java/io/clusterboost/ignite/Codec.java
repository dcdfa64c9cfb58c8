package io.clusterboost.ignite;

import java.time.ZonedDateTime;
import org.apache.fory.Fory;
import org.apache.fory.ThreadSafeFory;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * Turns arguments, results and values into bytes, which is all that Ignite sees of them. Fields are matched by name, so
 * nodes of two releases understand each other. Thread-safe.
 */
final class Codec {

    /** About as deep as a thread's stack lets a value be written. */
    private static final int MAX_DEPTH = 5000;

    private final ClassLoader classLoader;
    private final SingletonSupplier<ThreadSafeFory> fory;
    private final SingletonSupplier<ThreadSafeFory> lenient;

    Codec(ClassLoader classLoader) {
        this.classLoader = classLoader;
        fory = SingletonSupplier.of(() -> create(classLoader, false));
        lenient = SingletonSupplier.of(() -> create(classLoader, true));
    }

    ClassLoader classLoader() {
        return classLoader;
    }

    byte[] encode(@Nullable Object value) {
        try {
            return fory.obtain().serialize(value);
        } catch (RuntimeException failure) {
            throw new IllegalArgumentException(
                    "A value cannot be sent to other nodes: "
                            + NestedExceptionUtils.getMostSpecificCause(failure).getMessage()
                            + (value != null && value.getClass().isSynthetic()
                                    ? ". A lambda that uses a field takes its whole object along; copy the field to a local variable, or use a bean."
                                    : ""),
                    failure);
        }
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Only the caller knows what it had encoded.
    <T> T decode(byte[] bytes) {
        try {
            return (T) fory.obtain().deserialize(bytes);
        } catch (RuntimeException failure) {
            return (T) decodeWithoutUnknownFields(bytes, failure);
        }
    }

    /**
     * A field that a newer release has added may be of a class that this one lacks. Lenient reading passes over it, but
     * would also put a stand-in where a known field needs such a class; reading that result strictly rules it out.
     */
    private Object decodeWithoutUnknownFields(byte[] bytes, RuntimeException failure) {
        try {
            return fory.obtain()
                    .deserialize(lenient.obtain().serialize(lenient.obtain().deserialize(bytes)));
        } catch (RuntimeException needed) {
            throw new IllegalStateException(
                    "A value from another node cannot be read: " + NestedExceptionUtils.getMostSpecificCause(failure),
                    failure);
        }
    }

    private static ThreadSafeFory create(ClassLoader classLoader, boolean lenient) {
        org.apache.fory.logging.LoggerFactory.useSlf4jLogging(true);
        org.apache.fory.logging.LoggerFactory.setLogLevel(org.apache.fory.logging.LogLevel.ERROR_LEVEL);
        ThreadSafeFory fory = Fory.builder()
                .withXlang(false)
                .withClassLoader(classLoader)
                // Only nodes of the cluster can send bytes, and they can run code here anyway.
                .requireClassRegistration(false)
                .withCompatible(true)
                .withDeserializeUnknownClass(lenient)
                .serializeEnumByName(true)
                .withRefTracking(true)
                // The default limits only reading, so a deep tree could be stored and never read again.
                .withMaxDepth(MAX_DEPTH)
                // Compiling a serializer would hold up the first call with each type for longer than a failover takes.
                .withCodegen(false)
                .buildThreadSafeFory();
        fory.registerSerializer(NullFriendlyLists.TYPE, NullFriendlyLists::new);
        fory.registerSerializer(ZonedDateTime.class, ExactZonedDateTimes::new);
        return fory;
    }
}
