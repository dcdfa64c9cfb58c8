package io.clusterboost.writers.internal.replace;

import io.clusterboost.mapping.internal.convert.DriverValues;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.namedparam.MapSqlParameterSource;
import org.springframework.jdbc.core.namedparam.NamedParameterUtils;
import org.springframework.jdbc.core.namedparam.ParsedSql;
import org.springframework.util.Assert;

/** A condition in SQL, with the values of its placeholders. */
public record Condition(String text, List<@Nullable Object> values) {

    public static final Condition ALWAYS = new Condition("1 = 1", List.of());

    /** A user's condition, with {@code :name} parameters. A collection stands for a list of values. */
    public static Condition named(String text, Map<String, ?> parameters) {
        ParsedSql parsed = NamedParameterUtils.parseSqlStatement(text);
        MapSqlParameterSource source = new MapSqlParameterSource(parameters);
        List<@Nullable Object> values = new ArrayList<>();
        for (Object value : NamedParameterUtils.buildValueArray(parsed, source, null)) {
            Iterable<?> several = value instanceof Collection<?> list ? list : Collections.singleton(value);
            Assert.isTrue(several.iterator().hasNext(), () -> "An empty list cannot be a parameter of: " + text);
            several.forEach(each -> values.add(each == null ? null : DriverValues.of(each)));
        }
        // The line break ends a comment that the text may close with.
        return new Condition("(" + NamedParameterUtils.substituteNamedParameters(parsed, source) + "\n)", values);
    }

    static Condition of(String text) {
        return new Condition(text, List.of());
    }

    public Condition and(Condition other) {
        if (equals(ALWAYS)) {
            return other;
        }
        List<@Nullable Object> all = new ArrayList<>(values);
        all.addAll(other.values);
        return new Condition(text + " and " + other.text, all);
    }

    /** Also holds where this one is unknown. */
    Condition unmet() {
        return new Condition("case when " + text + " then 1 else 0 end = 0", values);
    }
}
