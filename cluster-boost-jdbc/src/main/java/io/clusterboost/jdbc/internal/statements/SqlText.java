package io.clusterboost.jdbc.internal.statements;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Tells the code of a user's statement from the rest. What is not code turns into blanks, so offsets stay the same. */
public final class SqlText {

    /** Quoted names, literals, comments, and the driver's escape for PostgreSQL's operators. */
    private static final Pattern NOT_CODE =
            Pattern.compile("(?s)(\"[^\"]*\"|`[^`]*`)|'[^']*'|--[^\\n]*|/\\*.*?\\*/|(\\$\\w*\\$).*?\\2|\\?\\?");

    private SqlText() {}

    /** Without quoted names too, in which anything may stand. */
    public static String code(String sql) {
        return NOT_CODE.matcher(sql).replaceAll(SqlText::blanks);
    }

    public static String codeAndNames(String sql) {
        return NOT_CODE.matcher(sql).replaceAll(found -> found.group(1) == null ? blanks(found) : "$1");
    }

    private static String blanks(MatchResult found) {
        return " ".repeat(found.group().length());
    }
}
