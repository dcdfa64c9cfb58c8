package io.clusterboost.jdbc.internal.columns;

import java.util.Set;

/**
 * A column of a user's table.
 *
 * @param name as the catalog spells it
 * @param jdbcType one of {@link java.sql.Types}; for a domain, that of its base type
 * @param typeName the database's name for the type; for a domain, that of its base type
 * @param size the length or precision; 0 if the catalog gives none
 * @param scale the digits after the point; 0 if the catalog gives none
 * @param javaType see {@code ColumnTypes}
 * @param numericLabels the labels of an enum or a set that read as numbers, where the database takes others for positions
 */
public record TableColumn(
        String name,
        int jdbcType,
        String typeName,
        int size,
        int scale,
        Class<?> javaType,
        boolean nullable,
        Filling filling,
        Set<String> numericLabels) {

    public TableColumn(
            String name,
            int jdbcType,
            String typeName,
            int size,
            int scale,
            Class<?> javaType,
            boolean nullable,
            Filling filling) {
        this(name, jdbcType, typeName, size, scale, javaType, nullable, filling, Set.of());
    }

    /** What the database puts in the column when an insert leaves it out. */
    public enum Filling {
        NONE,
        DEFAULT,
        /** An identity, serial or auto-increment column. */
        IDENTITY,
        /** Computed from other columns, and never written. */
        GENERATED;

        public static Filling of(boolean identity, boolean generated, boolean hasDefault) {
            if (identity || generated) {
                return identity ? IDENTITY : GENERATED;
            }
            return hasDefault ? DEFAULT : NONE;
        }
    }

    public TableColumn filledBy(Filling other) {
        return new TableColumn(name, jdbcType, typeName, size, scale, javaType, nullable, other, numericLabels);
    }

    public TableColumn withTypeName(String other) {
        return new TableColumn(name, jdbcType, other, size, scale, javaType, nullable, filling, numericLabels);
    }

    public TableColumn withNumericLabels(Set<String> labels) {
        return new TableColumn(name, jdbcType, typeName, size, scale, javaType, nullable, filling, labels);
    }

    /** Whether an insert must supply a value. */
    public boolean required() {
        return !nullable && filling == Filling.NONE;
    }

    /** Whether the database supplies a value when an insert does not. */
    public boolean defaulted() {
        return filling != Filling.NONE;
    }
}
