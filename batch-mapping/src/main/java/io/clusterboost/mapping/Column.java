package io.clusterboost.mapping;

/**
 * A named, typed place for a value: a table's column, a record's component or a bean's property.
 *
 * @param type the Java type that holds its values without loss
 * @param required whether input must supply it, because nothing else would fill it
 * @param defaulted whether the database gives it a value when the input does not
 */
public record Column(String name, Class<?> type, boolean required, boolean defaulted) {

    public Column(String name, Class<?> type, boolean required) {
        this(name, type, required, false);
    }
}
