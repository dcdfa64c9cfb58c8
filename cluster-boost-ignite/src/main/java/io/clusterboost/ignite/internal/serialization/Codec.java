package io.clusterboost.ignite.internal.serialization;

import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.fory.Fory;
import org.apache.fory.ThreadSafeFory;
import org.apache.fory.collection.ObjectArray;
import org.apache.fory.meta.TypeDef;
import org.apache.fory.resolver.TypeInfo;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * Turns arguments, results and values into bytes, which is all that Ignite sees of them. Fields are matched by name, so
 * nodes of two releases understand each other. Thread-safe.
 */
public final class Codec {

    /** A value passes through the heap several times on its way, on every node that it reaches. */
    static final int MOST_BYTES = 32 << 20;

    private final ClassLoader classLoader;
    private final UnnamedCode code;
    private final SingletonSupplier<ThreadSafeFory> fory;
    private final SingletonSupplier<ThreadSafeFory> lenient;

    public Codec(ClassLoader classLoader) {
        this.classLoader = classLoader;
        code = new UnnamedCode(classLoader);
        fory = SingletonSupplier.of(() -> ForySetup.strict(classLoader, code));
        lenient = SingletonSupplier.of(() -> ForySetup.lenient(classLoader));
    }

    ClassLoader classLoader() {
        return classLoader;
    }

    public byte[] encode(@Nullable Object value) {
        try {
            byte[] encoded = code.encode(fory.obtain(), value);
            Assert.isTrue(
                    encoded.length <= MOST_BYTES,
                    () -> "it takes %d bytes, and the limit is %d MB. Split it, or store it elsewhere and send its key"
                            .formatted(encoded.length, MOST_BYTES >> 20));
            return encoded;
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

    /** Encodes the changed form of a stored value, without losing those of its fields that this release lacks. */
    public byte[] encodeChange(byte[] stored, Object changed) {
        Object held = read(stored);
        if (!(held instanceof Patch) && Arrays.equals(stored, encode(held))) {
            return encode(changed);
        }
        Patch history = held instanceof Patch patch ? patch : new Patch.Value(stored, new Patch.None());
        AtomicBoolean lacksFields = new AtomicBoolean();
        Patcher watchful = new Patcher(
                part -> {
                    lacksFields.compareAndSet(false, lenient.obtain().execute(one -> hasUnknownFields(one, part)));
                    return read(part);
                },
                () -> lacksFields.set(true));
        Object before = watchful.apply(history, null);
        return encode(
                lacksFields.get()
                                && !ValueReflection.hasCycle(changed)
                                && !ValueReflection.hasCycle(Objects.requireNonNull(before))
                        ? history.andThen(new Differ(this).between(before, changed))
                        : changed);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Only the caller knows what it had encoded.
    public <T> T decode(byte[] bytes) {
        Object value = read(bytes);
        return (T)
                (value instanceof Patch patch
                        ? Objects.requireNonNull(new Patcher(this::read, () -> {}).apply(patch, null))
                        : value);
    }

    private Object read(byte[] bytes) {
        code.verify(bytes);
        try {
            return fory.obtain().deserialize(bytes);
        } catch (RuntimeException failure) {
            return readFromAnotherRelease(bytes, failure);
        }
    }

    /**
     * A field that a newer release has added may be of a class that this one lacks. Lenient reading passes over it, but
     * would also put a stand-in where a known field needs such a class; reading that result strictly rules it out.
     */
    private Object readFromAnotherRelease(byte[] bytes, RuntimeException failure) {
        try {
            return fory.obtain()
                    .deserialize(lenient.obtain().serialize(lenient.obtain().deserialize(bytes)));
        } catch (RuntimeException needed) {
            throw new IllegalStateException(
                    "A value from another node cannot be read: "
                            + (NestedExceptionUtils.getMostSpecificCause(needed)
                                            instanceof GrownRecord.Rejected rejected
                                    ? rejected.getMessage()
                                    : NestedExceptionUtils.getMostSpecificCause(failure)),
                    failure);
        }
    }

    /** The descriptions of the writer's classes stay in Fory's context after a read. */
    private static boolean hasUnknownFields(Fory fory, byte[] bytes) {
        ObjectArray<TypeInfo> described = fory.getReadContext().getMetaReadContext().readTypeInfos;
        Arrays.fill(described.objects, null);
        fory.deserialize(bytes);
        return Stream.of(described.objects)
                .filter(Objects::nonNull)
                .map(TypeInfo.class::cast)
                .anyMatch(type -> type.getTypeDef() != null && lacksAField(type.getType(), type.getTypeDef()));
    }

    private static boolean lacksAField(Class<?> own, TypeDef written) {
        return written.getFieldsInfo().stream()
                .anyMatch(field -> ReflectionUtils.findField(own, field.getFieldName()) == null);
    }
}
