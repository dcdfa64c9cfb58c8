package io.clusterboost.jdbc.internal.statements;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Surroundings;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the views that ask for the time, where no stand-in can be put in its place. */
public final class HiddenClocks {

    private static final String PART = "(\"[^\"]+\"|`[^`]+`|[\\p{L}_][\\p{L}\\w$]*)";

    /** A name after a comma may be a column, which at worst is looked up in vain. */
    private static final Pattern RELATION =
            Pattern.compile("(?i)(?:\\bfrom\\b|\\bjoin\\b|,)[\\s(]*+(?!select\\b)" + PART + "(?:\\." + PART + ")?");

    private static final Pattern FROM = Pattern.compile("(?i)\\bfrom\\b");

    private HiddenClocks() {}

    /** A view that the query reads, directly or through others, and that has a clock function. */
    public static Optional<String> viewIn(Sql sql, String query) {
        Surroundings surroundings = sql.dialect().surroundings();
        Set<String> seen = new HashSet<>();
        Deque<String> texts = new ArrayDeque<>(List.of(query));
        while (!texts.isEmpty()) {
            for (MatchResult name : relationsIn(texts.remove())) {
                String schema = name.group(2) == null ? "" : name.group(1);
                String view = name.group(2) == null ? name.group(1) : name.group(2);
                Optional<String> definition =
                        seen.add(schema + "." + view) ? surroundings.viewText(sql, schema, view) : Optional.empty();
                if (definition.filter(surroundings.clocks()::occurIn).isPresent()) {
                    return Optional.of(view);
                }
                definition.ifPresent(texts::add);
            }
        }
        return Optional.empty();
    }

    private static List<MatchResult> relationsIn(String text) {
        return FROM.matcher(text)
                .results()
                .limit(1)
                .flatMap(
                        first -> RELATION.matcher(text.substring(first.start())).results())
                .toList();
    }
}
