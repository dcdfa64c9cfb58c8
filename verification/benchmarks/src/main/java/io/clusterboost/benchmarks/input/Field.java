package io.clusterboost.benchmarks.input;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A column of the input, and how its values are made up. */
public record Field(String name, String sqlType, Class<?> type, Values values) {

    @FunctionalInterface
    interface Values {
        @Nullable
        Object of(InputSet set, long row, SplittableRandom random);
    }

    static final Field ID = new Field("id", "bigint", Long.class, (set, row, random) -> set.id(row));

    static final Field NAME = new Field(
            "name",
            "varchar(100)",
            String.class,
            (set, row, random) -> set.word(random) + " " + random.nextInt(1_000_000));

    static final Field AMOUNT = new Field(
            "amount",
            "numeric(10, 2)",
            BigDecimal.class,
            (set, row, random) -> BigDecimal.valueOf(random.nextInt(10_000_000), 2));

    static final Field STATUS =
            new Field("status", "varchar(50)", String.class, (set, row, random) -> set.word(random));

    /** Never on the minute, so that {@code toString} spells all of it. */
    static final Field CREATED = new Field(
            "created_date",
            "timestamp",
            LocalDateTime.class,
            (set, row, random) ->
                    LocalDateTime.of(2024, 1, 1, 0, 0, 1 + random.nextInt(59)).plusMinutes(random.nextInt(500_000)));

    Field named(String other) {
        return new Field(other, sqlType, type, values);
    }

    Field holding(Values others) {
        return new Field(name, sqlType, type, others);
    }

    Field mostlyNull() {
        return holding((set, row, random) -> random.nextInt(10) == 0 ? values.of(set, row, random) : null);
    }
}
