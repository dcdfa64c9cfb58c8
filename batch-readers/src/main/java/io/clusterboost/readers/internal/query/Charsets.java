package io.clusterboost.readers.internal.query;

import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Sql;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.dao.NonTransientDataAccessException;

/** Asks the server for the character sets of a selection's text columns, which no driver tells. */
final class Charsets {

    private Charsets() {}

    static Map<String, String> of(Selection selection) {
        Dialect dialect = selection.dialect();
        Map<String, String> asked = new LinkedHashMap<>();
        for (ResultColumn column : selection.columns()) {
            if (column.type() == String.class) {
                dialect.types()
                        .charsetOf(dialect.quote(column.name()), column.typeName())
                        .ifPresent(aggregate -> asked.put(column.name(), aggregate));
            }
        }
        if (asked.isEmpty()) {
            return Map.of();
        }
        Sql.Row<Map<String, String>> answer = row -> {
            Map<String, String> charsets = new HashMap<>();
            for (String name : asked.keySet()) {
                charsets.put(name, row.getString(charsets.size() + 1));
            }
            return charsets;
        };
        Clause query = selection.unfiltered().select(String.join(", ", asked.values()), Clause.of("1 = 0"));
        try {
            return OpenQuery.first(selection, query, answer).orElseThrow();
        } catch (NonTransientDataAccessException refused) {
            if (selection.verbatim() == null) {
                throw refused;
            }
            // Not every query can be a subquery: a call cannot, nor a show.
            return Map.of();
        }
    }
}
