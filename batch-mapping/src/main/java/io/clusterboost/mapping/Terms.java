package io.clusterboost.mapping;

import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;

/**
 * What defines the result of a run, as named values: the table that it reads, its filter, the columns that it writes.
 * Every node and every restart of the run must state the same. Messages show a term's name, and never its value.
 * Immutable.
 */
public final class Terms {

    public static final Terms NONE = new Terms(Map.of());

    record Term(String value, boolean fixed) {}

    private final Map<String, Term> byName;

    private Terms(Map<String, Term> byName) {
        this.byName = byName;
    }

    /**
     * Adds a term whose change an operator may accept.
     *
     * @param name reads well in a sentence, as "the source's filter" does
     * @param value is compared by its text; a set in any order
     */
    public Terms with(String name, @Nullable Object value) {
        return and(new Terms(Map.of(name, new Term(textOf(value), false))));
    }

    /** Adds a term without which the committed work makes no sense, so that nobody can accept its change. */
    public Terms withFixed(String name, @Nullable Object value) {
        return and(new Terms(Map.of(name, new Term(textOf(value), true))));
    }

    /** Adds a term for each parameter that the statement names. */
    public Terms withParameters(String statement, Map<String, ? extends @Nullable Object> parameters) {
        Terms all = this;
        for (String name : parameters.keySet()) {
            if (Pattern.compile(":\\{?" + Pattern.quote(name) + "(?!\\w)")
                    .matcher(statement)
                    .find()) {
                all = all.with("the value of :" + name, parameters.get(name));
            }
        }
        return all;
    }

    /** These terms and the others. Values under one name add up, in order. */
    public Terms and(Terms others) {
        Map<String, Term> all = new TreeMap<>(byName);
        others.byName.forEach((name, term) -> all.merge(
                name,
                term,
                (one, next) -> new Term(textOf(List.of(one.value(), next.value())), one.fixed() || next.fixed())));
        return new Terms(all);
    }

    Map<String, Term> byName() {
        return byName;
    }

    /** The same text in every JVM, in which no two different lists are spelled alike. */
    @SuppressWarnings("JavaUtilDate") // Users' parameters have this type.
    private static String textOf(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        if (value instanceof Map<?, ?> map) {
            return textOf(map.entrySet().stream()
                    .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
                    .collect(Collectors.toSet()));
        }
        if (value instanceof Collection<?> several) {
            Stream<String> texts = several.stream().map(Terms::textOf);
            return (value instanceof Set<?> ? texts.sorted() : texts).toList().toString();
        }
        if (value.getClass().isArray()) {
            return textOf(Arrays.asList(ObjectUtils.toObjectArray(value)));
        }
        String text = value instanceof Date date ? date.getTime() + " " + date : value.toString();
        boolean isAddress = text.equals(value.getClass().getName() + "@" + Integer.toHexString(value.hashCode()));
        // A lambda's class has its address in its name.
        return isAddress ? "object" : text.length() + ":" + text;
    }
}
