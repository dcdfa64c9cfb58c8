package io.clusterboost.examples.readers;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** A row of {@code sample_data}. */
record SampleRecord(
        long id,
        @Nullable String name,
        @Nullable BigDecimal value,
        @Nullable String status,
        @Nullable LocalDateTime createdDate) {

    SampleRecord processed() {
        return new SampleRecord(id, name, value, "PROCESSED", createdDate);
    }
}
