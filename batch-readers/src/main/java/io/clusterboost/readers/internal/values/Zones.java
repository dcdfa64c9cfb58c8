package io.clusterboost.readers.internal.values;

import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.convert.Conversion;
import io.clusterboost.mapping.internal.convert.Conversions;
import java.time.LocalDateTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Places local times in a zone that the user named. */
public final class Zones {

    private Zones() {}

    /** Refuses a time that the zone skips or repeats. */
    public static ZoneOffset offsetOf(LocalDateTime time, ZoneId zone) {
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(time);
        if (offsets.size() != 1) {
            throw new BadValueException(
                    time,
                    "occurs " + (offsets.isEmpty() ? "never" : "twice") + " in " + zone + ", as the clocks change");
        }
        return offsets.get(0);
    }

    /** The usual conversion, or else one between a local time and an instant in the zone, if there is one. */
    public static Conversion between(Class<?> from, Class<?> to, @Nullable ZoneId zone) {
        if (zone == null || Conversions.find(from, to).isPresent()) {
            return Conversions.between(from, to);
        }
        Conversion crossing = Conversions.find(from, to, zone).orElseGet(() -> Conversions.between(from, to));
        return value -> {
            if (value instanceof LocalDateTime time && Math.abs(time.getYear()) < Year.MAX_VALUE) {
                offsetOf(time, zone);
            }
            return crossing.apply(value);
        };
    }
}
