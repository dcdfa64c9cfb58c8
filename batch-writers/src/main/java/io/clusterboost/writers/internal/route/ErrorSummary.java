package io.clusterboost.writers.internal.route;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A database's error, cut down to what a user needs.
 *
 * @param text one short line, without the statement
 * @param clues the parts of the error that can name a column, without those that could do so by chance
 */
record ErrorSummary(String state, boolean isAboutNull, String text, String clues) {

    private static final int LONGEST = 200;
    private static final Pattern NOISE =
            Pattern.compile("^ERROR: |^\\(conn=\\d+\\) |; SQL statement:$| \\[\\d+-\\d+]$");

    /** Quoted names, PostgreSQL's {@code Key (a, b)=}, and the column in the context of its COPY. */
    private static final Pattern CLUE =
            Pattern.compile("\"[^\"\\n]+\"|'[^'\\n]+'|`[^`\\n]+`|\\([^()\\n]+\\)=|COPY [^\\n]*?\\d, \\S+ ([^\\n:]+)");

    static ErrorSummary of(SQLException error) {
        String message = Objects.requireNonNullElse(error.getMessage(), "");
        String line = NOISE.matcher(message.lines().findFirst().orElse("")).replaceAll("");
        int statement = message.indexOf("; SQL statement:");
        Matcher clues = CLUE.matcher(statement < 0 ? message : message.substring(0, statement));
        return new ErrorSummary(
                Objects.requireNonNullElse(error.getSQLState(), ""),
                SqlErrors.isAboutNull(error),
                line.length() > LONGEST ? line.substring(0, LONGEST) + "..." : line,
                clues.results()
                        .map(clue -> Objects.requireNonNullElse(clue.group(1), clue.group()))
                        .collect(Collectors.joining(" ")));
    }
}
