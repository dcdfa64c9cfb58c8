package io.clusterboost.readers.internal.query;

import io.clusterboost.jdbc.internal.statements.SqlText;
import io.clusterboost.readers.Range;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A user's statement with a place for a range of keys: {@code :range}, or {@code :from} and {@code :to}. It refuses the
 * spellings that would change a row twice, never, or outside its range.
 */
public final class RangeSql {

    private static final Pattern RANGE = Pattern.compile("(?<!:):range\\b");
    private static final Pattern BOUND = Pattern.compile("(?<!:):(range|from|to)\\b");

    private static final Pattern COMPARISON = Pattern.compile(
            "(\\w*)\\s*(?:(?<!<)>\\s*:from|<=\\s*:to)\\b|(?::from\\s*<(?![=>])|:to\\s*>=)\\s*(?:\\w+\\.)*(\\w*)");
    private static final Pattern INNERMOST_BRACKETS = Pattern.compile("\\(([^()]*)\\)");
    private static final Pattern LETS_OTHERS_IN =
            Pattern.compile("(?i)\\bor\\b|\\bnot\\s+[\\w.]*\\s*[<>=]*\\s*:(range|from|to)\\b");
    private static final Pattern CHANGED_TABLE =
            Pattern.compile("(?i)\\s*(?:update|delete\\s+from)\\s+(?:\\w+\\.)*(\\w+)");

    private final String text;

    /** Without texts, comments and the quotes around names. */
    private final String bare;

    public RangeSql(String text, Set<String> parameters) {
        this.text = text;
        this.bare = SqlText.codeAndNames(text).replaceAll("[\"`]", "");
        Set<String> bounds =
                BOUND.matcher(bare).results().map(found -> found.group(1)).collect(Collectors.toSet());
        if (!bounds.equals(Set.of("range")) && !bounds.equals(Set.of("from", "to"))) {
            throw refusal("it would run on all rows for every range");
        }
        if (!Collections.disjoint(parameters, Set.of("range", "from", "to"))) {
            throw refusal("a parameter of your own has one of these names");
        }
        if (needsNumbers()
                && BOUND.matcher(COMPARISON.matcher(bare).replaceAll("")).find()) {
            throw refusal("the rows at the ends of each range would be changed twice, or never");
        }
        List<String> outermost = conditionsOf(withoutBrackets());
        if (CHANGED_TABLE.matcher(bare).lookingAt()
                && (outermost.size() < 2
                        || !BOUND.matcher(outermost.get(outermost.size() - 1)).find())) {
            throw refusal("the statement's own 'where' has no bounds, and those of a subquery do not limit it");
        }
    }

    public String text() {
        return text;
    }

    public boolean needsNumbers() {
        return !RANGE.matcher(bare).find();
    }

    /** Another table may be changed by any column that refers to the key. */
    public void requireBoundsOn(String table, String key) {
        Matcher changed = CHANGED_TABLE.matcher(bare);
        if (changed.lookingAt()
                && changed.group(1).equalsIgnoreCase(table.replaceAll(".*\\.|[\"`]", ""))
                && COMPARISON
                        .matcher(bare)
                        .results()
                        .noneMatch(found ->
                                key.equalsIgnoreCase(Objects.requireNonNullElse(found.group(1), found.group(2))))) {
            throw refusal("the bounds are values of " + key + ", and are compared with something else");
        }
    }

    public Clause bind(Key key, Range range, Map<String, @Nullable Object> parameters) {
        if (needsNumbers()) {
            Map<String, @Nullable Object> all = new HashMap<>(parameters);
            all.put("from", key.values(Objects.requireNonNull(range.after())).get(0));
            all.put("to", key.values(Objects.requireNonNull(range.through())).get(0));
            return Clause.named(text, all);
        }
        return RANGE.splitAsStream(text + " ")
                .map(part -> Clause.named(part, parameters))
                .reduce((before, after) ->
                        before.then(key.within(range).between("(", ")")).then(after))
                .orElseThrow();
    }

    /** Checks each level from the inside out. A bracket that holds a bound stands for one, unless it is a subquery. */
    private String withoutBrackets() {
        String rest = bare;
        for (Matcher inner = INNERMOST_BRACKETS.matcher(rest); inner.find(); inner = INNERMOST_BRACKETS.matcher(rest)) {
            boolean bounds = conditionsOf(inner.group(1)).size() == 1
                    && BOUND.matcher(inner.group(1)).find();
            rest = inner.replaceFirst(bounds ? " :range " : " ");
        }
        return rest;
    }

    private List<String> conditionsOf(String level) {
        List<String> parts = List.of(level.split("(?i)\\bwhere\\b", -1));
        if (parts.stream()
                .anyMatch(part -> BOUND.matcher(part).find()
                        && LETS_OTHERS_IN.matcher(part).find())) {
            throw refusal("an 'or' or a 'not' lets rows outside the range in. Put your own conditions in brackets");
        }
        return parts;
    }

    private IllegalArgumentException refusal(String why) {
        return new IllegalArgumentException("A statement per range needs 'key > :from and key <= :to', or ':range'. As"
                + " it is, " + why + ": " + text);
    }
}
