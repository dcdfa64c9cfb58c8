package io.clusterboost.mapping.internal.convert;

import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The zone in which a writer places local times: on a worker that of its run, and otherwise the JVM's. It goes with the
 * thread, since our writer may be hidden inside a user's.
 */
public final class RunZone {

    private static final ThreadLocal<@Nullable ZoneId> ZONE = new ThreadLocal<>();

    private RunZone() {}

    /** Runs the work with this zone on the current thread. */
    public static <X extends Exception> void during(ZoneId zone, Work<X> work) throws X {
        ZONE.set(zone);
        try {
            work.run();
        } finally {
            ZONE.remove();
        }
    }

    /** What runs in a zone. */
    @FunctionalInterface
    public interface Work<X extends Exception> {
        void run() throws X;
    }

    /** The usual conversion, or else one between a local time and an instant in the zone of the thread that calls it. */
    public static Optional<Conversion> conversion(Class<?> from, Class<?> to) {
        return Conversions.find(from, to).or(() -> {
            ZoneId own = ZoneId.systemDefault();
            Map<ZoneId, Conversion> byZone = new ConcurrentHashMap<>();
            Function<ZoneId, Conversion> crossing =
                    zone -> Conversions.find(from, to, zone).orElseThrow();
            return Conversions.find(from, to, own).map(usual -> value -> {
                ZoneId zone = ZONE.get();
                return (zone == null || zone.equals(own) ? usual : byZone.computeIfAbsent(zone, crossing)).apply(value);
            });
        });
    }
}
