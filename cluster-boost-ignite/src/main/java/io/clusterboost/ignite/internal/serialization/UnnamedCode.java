package io.clusterboost.ignite.internal.serialization;

import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.fory.Fory;
import org.apache.fory.ThreadSafeFory;
import org.apache.fory.context.WriteContext;
import org.apache.fory.memory.MemoryBuffer;
import org.apache.fory.resolver.TypeResolver;
import org.apache.fory.serializer.LambdaSerializer;
import org.apache.fory.serializer.Serializer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Guards lambdas and anonymous classes, which the compiler only numbers: in another release the same number may be other
 * code. An encoded value that holds any ends in a list of their checksums, which the reader compares with its own.
 * Fory, and so release 0.1.0, passes over that list. Thread-safe.
 */
final class UnnamedCode {

    /** The method is empty for a whole class. */
    private record Place(String type, String method) {}

    private static final long MARK = 0xC1B0_057C_0DE5_5EA1L;
    private static final int FOOTER_BYTES = Integer.BYTES + Long.BYTES;

    private final ClassLoader classLoader;
    private final Map<Place, Long> checksums = new ConcurrentHashMap<>();
    private final ThreadLocal<Set<Place>> met = ThreadLocal.withInitial(LinkedHashSet::new);

    private volatile boolean knowsAnonymousClasses;

    UnnamedCode(ClassLoader classLoader) {
        this.classLoader = classLoader;
    }

    /** Null unless the class is a lambda's. */
    @Nullable
    Serializer<?> serializerFor(TypeResolver resolver, Class<?> type) {
        if (isAnonymous(type)) {
            knowsAnonymousClasses = true;
        }
        return ClassUtils.isLambdaClass(type) && Serializable.class.isAssignableFrom(type)
                ? new Noting(resolver, type)
                : null;
    }

    byte[] encode(ThreadSafeFory fory, @Nullable Object value) {
        Set<Place> places = met.get();
        places.clear();
        byte[] encoded = fory.serialize(value);
        if (knowsAnonymousClasses) {
            fory.execute(one -> classesIn(one, value)).stream()
                    .filter(UnnamedCode::isAnonymous)
                    .map(type -> ClassUtils.convertClassNameToResourcePath(type.getName()))
                    .sorted()
                    .forEach(type -> places.add(new Place(type, "")));
        }
        if (places.isEmpty()) {
            return encoded;
        }
        return WireFields.write(out -> {
            out.write(encoded);
            out.writeInt(places.size());
            for (Place place : places) {
                out.writeUTF(place.type());
                out.writeUTF(place.method());
                out.writeLong(checksumOf(place));
            }
            out.writeInt(out.size() - encoded.length);
            out.writeLong(MARK);
        });
    }

    void verify(byte[] bytes) {
        int footer = bytes.length - FOOTER_BYTES;
        if (footer < 0 || ByteBuffer.wrap(bytes).getLong(footer + Integer.BYTES) != MARK) {
            return;
        }
        WireFields.read(
                Arrays.copyOfRange(bytes, footer - ByteBuffer.wrap(bytes).getInt(footer), footer), in -> {
                    for (int left = in.readInt(); left > 0; left--) {
                        Place place = new Place(in.readUTF(), in.readUTF());
                        if (in.readLong() != checksumOf(place)) {
                            throw new IllegalStateException(
                                    "A lambda or anonymous class of %s is not the same in this node's release, so it is not run. Use a bean or a named class for what must work during a deploy."
                                            .formatted(ClassUtils.convertResourcePathToClassName(place.type())));
                        }
                    }
                    return true;
                });
    }

    private static boolean isAnonymous(Class<?> type) {
        return type.isAnonymousClass()
                && !Enum.class.isAssignableFrom(type)
                && !type.getModule().equals(Object.class.getModule());
    }

    /** Writes the value a second time, as Fory forgets which classes it has met before it returns. */
    private static Set<Class<?>> classesIn(Fory fory, @Nullable Object value) {
        WriteContext context = fory.getWriteContext();
        context.prepare(MemoryBuffer.newHeapBuffer(256), null);
        try {
            context.writeRootRef(value);
            return context.getMetaWriteContext().classMap.toHashMap().keySet();
        } finally {
            context.reset();
        }
    }

    private long checksumOf(Place place) {
        return checksums.computeIfAbsent(place, unused -> Bytecode.checksum(classLoader, place.type(), place.method()));
    }

    private final class Noting extends LambdaSerializer {

        private final Method describe;

        Noting(TypeResolver resolver, Class<?> type) {
            super(resolver, type);
            describe = Objects.requireNonNull(ReflectionUtils.findMethod(type, "writeReplace"));
            ReflectionUtils.makeAccessible(describe);
        }

        @Override
        public void write(WriteContext context, Object value) {
            var lambda = (SerializedLambda) Objects.requireNonNull(ReflectionUtils.invokeMethod(describe, value));
            if (Bytecode.isLambda(lambda.getImplMethodName()) && !ValueReflection.isOfJdk(value)) {
                met.get().add(new Place(lambda.getImplClass(), lambda.getImplMethodName()));
            }
            super.write(context, value);
        }
    }
}
