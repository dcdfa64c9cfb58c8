package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Sql;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tables from which a query's rows may come, by what its text and its views name. It errs towards too many. */
record NamedTables(Sql sql, Dialect dialect) {

    private static final Pattern NAME =
            Pattern.compile("(?i)(?:\\bfrom\\b|join\\b|,)[\\s(]*((?:[\\p{L}\\w.$]++|\"[^\"]*+\"|`[^`]*+`)++)");
    private static final Pattern FROM = Pattern.compile("(?i)\\bfrom\\b");
    private static final Pattern CONDITION = Pattern.compile("(?i)\\b(exists|in)\\s*\\(\\s*select\\b[^()]*\\)");

    /** A join that asks for the rows without a partner is a condition too. */
    private static final Pattern ANTI_JOIN = Pattern.compile(
            "(?is)\\bleft\\s+(outer\\s+)?join\\s+(\\S+)\\s+(as\\s+)?(?!on\\b)(\\w+)(?=.*\\b\\4\\.\\w+\\s+is\\s+null\\b)");

    /** The names as they are spelled. */
    Set<String> in(String query) {
        Set<String> all = new LinkedHashSet<>();
        for (List<String> queries = List.of(query); !queries.isEmpty(); ) {
            List<String> found = new ArrayList<>();
            queries.stream().flatMap(NamedTables::namesIn).forEach(name -> {
                if (all.add(name)) {
                    found.add(bare(name));
                }
            });
            queries = found.isEmpty() ? List.of() : dialect.constraints().viewDefinitions(sql, found);
        }
        return all;
    }

    /** Without schema and quotes, in lower case. */
    static String bare(String name) {
        return name.substring(name.lastIndexOf('.') + 1).replaceAll("[\"`]", "").toLowerCase(Locale.ROOT);
    }

    private static Stream<String> namesIn(String query) {
        String text = ANTI_JOIN.matcher(CONDITION.matcher(query).replaceAll("")).replaceAll("");
        Matcher from = FROM.matcher(text);
        return from.find()
                ? NAME.matcher(text.substring(from.start())).results().map(name -> name.group(1))
                : Stream.empty();
    }
}
