package io.clusterboost.jdbc;

import java.sql.Types;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.UUID;

/** PostgreSQL's types. Each has a text form that the server reads back as the same value. */
final class PostgresTypes extends ColumnTypes {

    @Override
    public Class<?> javaType(int jdbcType, String typeName, int size) {
        return switch (lower(typeName)) {
            case "uuid" -> UUID.class;
            case "timestamptz" -> OffsetDateTime.class;
            case "timetz" -> OffsetTime.class;
            case "money", "bit" -> String.class;
            default -> jdbcType == Types.ARRAY ? String.class : super.javaType(jdbcType, typeName, size);
        };
    }

    @Override
    public boolean hasArrayLiterals() {
        return true;
    }

    @Override
    public boolean hasInfiniteDecimals() {
        return true;
    }
}
