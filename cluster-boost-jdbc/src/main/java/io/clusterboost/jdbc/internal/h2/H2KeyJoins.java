package io.clusterboost.jdbc.internal.h2;

import io.clusterboost.jdbc.internal.dialect.KeyJoins;
import io.clusterboost.jdbc.internal.dialect.Reads;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.List;
import java.util.Map;

/** Sends keys as arrays, of types that neither cut nor round them. */
final class H2KeyJoins extends KeyJoins {

    private static final int LONGEST_ARRAY = 65_536;
    private static final Map<Class<?>, String> TYPES = Map.of(
            Long.class, "bigint",
            BigDecimal.class, "decfloat",
            String.class, "varchar",
            byte[].class, "varbinary",
            LocalTime.class, "time(9)",
            OffsetTime.class, "time(9) with time zone",
            LocalDateTime.class, "timestamp(9)",
            OffsetDateTime.class, "timestamp(9) with time zone");

    H2KeyJoins(Reads reads) {
        super(reads, "");
    }

    @Override
    public int mostKeys(int columns) {
        return LONGEST_ARRAY;
    }

    @Override
    public Keys table(List<Match> columns, List<List<Object>> keys) {
        return unnested(
                columns,
                keys,
                column -> TYPES.getOrDefault(column.type(), column.typeName()) + " array",
                (column, values) -> values.toArray());
    }
}
