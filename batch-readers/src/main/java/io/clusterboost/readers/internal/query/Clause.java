package io.clusterboost.readers.internal.query;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.convert.DriverValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.jdbc.core.namedparam.MapSqlParameterSource;
import org.springframework.jdbc.core.namedparam.NamedParameterUtils;
import org.springframework.jdbc.core.namedparam.ParsedSql;

/** A piece of SQL with the values of its placeholders. */
public record Clause(String text, List<@Nullable Object> values) {

    static final Clause NONE = of("");

    static Clause of(String text, Object... values) {
        return new Clause(text, Arrays.asList(values));
    }

    /** A user's SQL with {@code :name} placeholders. A collection stands for a list of values, as after {@code in}. */
    static Clause named(String sql, Map<String, @Nullable Object> parameters) {
        ParsedSql parsed = NamedParameterUtils.parseSqlStatement(sql);
        MapSqlParameterSource source = new MapSqlParameterSource(parameters);
        List<@Nullable Object> values = new ArrayList<>();
        try {
            for (Object value : NamedParameterUtils.buildValueArray(parsed, source, null)) {
                if (value instanceof Iterable<?> several) {
                    if (!several.iterator().hasNext()) {
                        throw new BadDataException("An empty list cannot be a parameter of: " + sql);
                    }
                    several.forEach(each -> values.add(each == null ? null : DriverValues.of(each)));
                } else {
                    values.add(value == null ? null : DriverValues.of(value));
                }
            }
        } catch (InvalidDataAccessApiUsageException missing) {
            throw new BadDataException(missing.getMessage() + ", in: " + sql);
        }
        // The line break ends a comment that the text may close with.
        return new Clause(NamedParameterUtils.substituteNamedParameters(parsed, source) + "\n", values);
    }

    public Clause then(String more) {
        return new Clause(text + more, values);
    }

    Clause then(Clause more) {
        List<@Nullable Object> all = new ArrayList<>(values);
        all.addAll(more.values);
        return new Clause(text + more.text, all);
    }

    Clause between(String before, String after) {
        return new Clause(before + text + after, values);
    }

    Clause and(Clause other) {
        if (text.isEmpty() || other.text.isEmpty()) {
            return then(other);
        }
        return then(" and ").then(other);
    }
}
