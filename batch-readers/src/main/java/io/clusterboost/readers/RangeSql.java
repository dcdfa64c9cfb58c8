package io.clusterboost.readers;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A user's statement with a place for a range of keys: {@code :range}, or {@code :from} and {@code :to}. */
record RangeSql(String text) {

    private static final Pattern RANGE = Pattern.compile("(?<!:):range\\b");
    private static final Pattern BOUND = Pattern.compile("(?<!:):(range|from|to)\\b");
    private static final Pattern QUOTED_OR_COMMENT = Pattern.compile("(?s)'[^']*'|\"[^\"]*\"|--[^\\n]*|/\\*.*?\\*/");
    private static final Pattern RIGHT_BOUND =
            Pattern.compile("(?<!<)>\\s*:from\\b|:from\\s*<(?![=>])|<=\\s*:to\\b|:to\\s*>=");
    private static final Pattern INNERMOST_BRACKETS = Pattern.compile("\\(([^()]*)\\)");
    private static final Pattern CONDITION_WITH_OR = Pattern.compile("(?is)(?!.*\\bwhere\\b).*\\bor\\b.*");

    /** Refuses the spellings that would change a row twice, or never. */
    RangeSql {
        String bare = QUOTED_OR_COMMENT.matcher(text).replaceAll(" ");
        Set<String> bounds =
                BOUND.matcher(bare).results().map(found -> found.group(1)).collect(Collectors.toSet());
        if (!bounds.equals(Set.of("range")) && !bounds.equals(Set.of("from", "to"))) {
            throw refusal(text, "it would run on all rows for every range");
        }
        if (!bounds.contains("range")
                && BOUND.matcher(RIGHT_BOUND.matcher(bare).replaceAll("")).find()) {
            throw refusal(text, "the rows at the ends of each range would be changed twice, or never");
        }
        if (isBesideOr(bare)) {
            throw refusal(text, "an 'or' lets rows outside the range in. Put it in brackets");
        }
    }

    boolean needsNumbers() {
        return !RANGE.matcher(text).find();
    }

    Clause bind(Key key, Range range, Map<String, @Nullable Object> parameters) {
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

    /** Looks at each level of brackets, from the inside out. A bracket that holds a bound stands for one. */
    private static boolean isBesideOr(String sql) {
        String rest = "(" + sql + ")";
        for (Matcher inner = INNERMOST_BRACKETS.matcher(rest); inner.find(); inner = INNERMOST_BRACKETS.matcher(rest)) {
            boolean bounded = BOUND.matcher(inner.group(1)).find();
            for (String condition : inner.group(1).split("(?i)\\bwhere\\b", -1)) {
                if (BOUND.matcher(condition).find()
                        && CONDITION_WITH_OR.matcher(condition).matches()) {
                    return true;
                }
            }
            rest = inner.replaceFirst(bounded ? " :range " : " ");
        }
        return false;
    }

    private static IllegalArgumentException refusal(String text, String why) {
        return new IllegalArgumentException("A statement per range needs 'key > :from and key <= :to', or ':range'. As"
                + " it is, " + why + ": " + text);
    }
}
