package io.clusterboost.jdbc.internal.statements;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the table that a user's statement changes. */
public final class ChangedTable {

    private static final Pattern START =
            Pattern.compile("(?i)\\s*(?:insert\\s+(?:ignore\\s+)?into|update|delete\\s+from"
                    + "|merge\\s+into|replace\\s+into)\\s+(?:only\\s+)?((?:\"[^\"]*\"|`[^`]*`|[\\p{L}\\w$.])+)");

    private ChangedTable() {}

    /** As the statement spells it; empty for a statement that does not begin by naming one. */
    public static Optional<String> of(String statement) {
        Matcher start = START.matcher(SqlText.codeAndNames(statement));
        return start.lookingAt() ? Optional.of(start.group(1)) : Optional.empty();
    }
}
