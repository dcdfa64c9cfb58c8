package io.clusterboost.jdbc;

import java.math.BigDecimal;
import java.sql.Types;
import java.util.Set;
import java.util.UUID;

/** The types of MariaDB and MySQL. */
final class MariaDbTypes extends ColumnTypes {

    /** The server sorts these in one way and compares them in another, or sends them with digits missing. */
    private static final Set<String> UNRELIABLE = Set.of("enum", "set", "float", "bit");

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
    public boolean pagesBy(int jdbcType, String typeName, int size) {
        return !UNRELIABLE.contains(lower(typeName));
    }

    @Override
    public boolean hasNumbersForBooleans() {
        return true;
    }
}
