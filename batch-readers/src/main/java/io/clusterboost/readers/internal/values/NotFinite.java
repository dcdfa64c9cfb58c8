package io.clusterboost.readers.internal.values;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** PostgreSQL's numbers and dates that are not finite, as the values that the writers store as the same again. */
public final class NotFinite {

    private static final Set<String> NUMBERS = Set.of("NaN", "Infinity", "-Infinity");
    private static final Set<Class<?>> TAKE_DOUBLES = Set.of(double.class, Double.class, Number.class, Object.class);

    private static final Map<String, Map<Class<?>, Object>> DATES = Map.of(
            "infinity",
            Map.of(
                    LocalDate.class,
                    LocalDate.MAX,
                    LocalDateTime.class,
                    LocalDateTime.MAX,
                    OffsetDateTime.class,
                    OffsetDateTime.MAX),
            "-infinity",
            Map.of(
                    LocalDate.class,
                    LocalDate.MIN,
                    LocalDateTime.class,
                    LocalDateTime.MIN,
                    OffsetDateTime.class,
                    OffsetDateTime.MIN));

    private NotFinite() {}

    /**
     * Empty if the text is no such value, or the type cannot hold it.
     *
     * @param inMap whether a {@code Double} may stand where a {@code BigDecimal} is wanted
     */
    public static Optional<Object> of(String text, Class<?> type, boolean inMap) {
        if (!NUMBERS.contains(text)) {
            return Optional.ofNullable(DATES.getOrDefault(text, Map.of()).get(type));
        }
        if (TAKE_DOUBLES.contains(type) || (inMap && type == BigDecimal.class)) {
            return Optional.of(Double.valueOf(text));
        }
        return type == String.class ? Optional.of(text) : Optional.empty();
    }
}
