package io.clusterboost.jdbc;

import java.math.BigDecimal;
import java.sql.Types;
import java.util.UUID;

/** The types of MariaDB and MySQL. */
final class MariaDbTypes extends ColumnTypes {

    @Override
    public Class<?> javaType(int jdbcType, String typeName, int size) {
        return switch (lower(typeName)) {
            case "uuid" -> UUID.class;
            case "year" -> Integer.class;
            case "int unsigned", "integer unsigned" -> Long.class;
            case "bigint unsigned" -> BigDecimal.class;
            case "json", "time" -> String.class;
            case "bit" -> size > 1 && jdbcType == Types.BIT ? byte[].class : Boolean.class;
            default -> super.javaType(jdbcType, typeName, size);
        };
    }

    @Override
    public boolean hasNumbersForBooleans() {
        return true;
    }
}
