package io.clusterboost.mapping;

import java.util.function.Predicate;

/**
 * A named, typed place for a value: a table's column, a record's component or a bean's property.
 *
 * @param type the Java type that holds its values without loss
 * @param required whether input must supply it, because nothing else would fill it
 * @param defaulted whether the database gives it a value when the input does not
 * @param alsoHolds tells the values that it holds although its type has none like them, such as a zero date
 * @param holdsJson whether its text is JSON, which JSON Lines then has as a value and not as a string
 */
public record Column(
        String name,
        Class<?> type,
        boolean required,
        boolean defaulted,
        Predicate<Object> alsoHolds,
        boolean holdsJson) {

    /** A column of a database, which has this name for its type. */
    public Column(
            String name,
            Class<?> type,
            boolean required,
            boolean defaulted,
            Predicate<Object> alsoHolds,
            String typeName) {
        this(name, type, required, defaulted, alsoHolds, type == String.class && typeName.matches("(?i)jsonb?"));
    }

    public Column(String name, Class<?> type, boolean required, boolean defaulted) {
        this(name, type, required, defaulted, value -> false, false);
    }

    public Column(String name, Class<?> type, boolean required) {
        this(name, type, required, false);
    }
}
