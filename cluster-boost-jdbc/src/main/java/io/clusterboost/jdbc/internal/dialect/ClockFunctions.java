package io.clusterboost.jdbc.internal.dialect;

import java.util.stream.Stream;

/** The {@link Clocks} of each database. A local time is left to the session's zone, as the function itself leaves it. */
public final class ClockFunctions {

    private static final String NOT_CODE = "'[^']*+'|\"[^\"]*+\"|--[^\\n]*+|/\\*.*?\\*/";

    static final Clocks STANDARD = standard(NOT_CODE, "(timestamp with time zone '{utc}+00' at local)");
    public static final Clocks POSTGRESQL = postgres();
    public static final Clocks MARIADB = mariaDb();
    public static final Clocks ORACLE = oracle();
    public static final Clocks SQL_SERVER = sqlServer();

    private ClockFunctions() {}

    private static Clocks standard(String notCode, String now) {
        return new Clocks(notCode, 6)
                .with(now, keywords("current_timestamp"))
                .with(cast(now, "timestamp"), keywords("localtimestamp"))
                .with(cast(now, "timestamp"), "now()", "now(p)")
                .with(cast(now, "date"), "current_date", "current_date()", "curdate()")
                .with(cast(now, "time(6) with time zone"), keywords("current_time"))
                .with(cast(now, "time(6)"), keywords("localtime"));
    }

    private static Clocks postgres() {
        String now = cast("'{utc}+00'", "timestamptz");
        String day = cast(now, "date");
        return standard("\\be'(?:[^'\\\\]|\\\\.)*+'|(?<tag>\\$\\w*\\$).*?\\k<tag>|" + NOT_CODE, now)
                .with(now, "now()", "transaction_timestamp()", "statement_timestamp()", "clock_timestamp()", "'now'")
                .with(day, "'today'")
                .with("(" + day + " + 1)", "'tomorrow'")
                .with("(" + day + " - 1)", "'yesterday'");
    }

    private static Clocks mariaDb() {
        String now = "from_unixtime({epoch})";
        String utc = "timestamp '{utc}'";
        return new Clocks(
                        "'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|`[^`]*+`|(?:--\\s|#)[^\\n]*+|/\\*.*?\\*/", 0)
                .with(now, keywords("current_timestamp", "localtimestamp", "localtime"))
                .with(now, "now()", "now(p)", "sysdate()", "sysdate(p)")
                .with("date(" + now + ")", "current_date", "current_date()", "curdate()")
                .with("time(" + now + ")", keywords("current_time"))
                .with("time(" + now + ")", "curtime()", "curtime(p)")
                .with(utc, keywords("utc_timestamp"))
                .with("date(" + utc + ")", "utc_date", "utc_date()")
                .with("time(" + utc + ")", keywords("utc_time"))
                .with("({epoch})", "unix_timestamp()");
    }

    private static Clocks oracle() {
        String inSession = "(timestamp '{utc} +00:00' at local)";
        String onServer = "(timestamp '{utc} +00:00' at time zone to_char(systimestamp, 'TZH:TZM'))";
        return new Clocks(NOT_CODE, 6)
                .with(inSession, keywords("current_timestamp"))
                .with(cast(inSession, "timestamp"), keywords("localtimestamp"))
                .with(cast(inSession, "date"), "current_date")
                .with(onServer, keywords("systimestamp"))
                .with(cast(onServer, "date"), "sysdate");
    }

    private static Clocks sqlServer() {
        String utc = cast("'{utc} +00:00'", "datetimeoffset");
        String now = "switchoffset(" + utc + ", datepart(tzoffset, sysdatetimeoffset()))";
        return new Clocks(NOT_CODE + "|\\[[^\\]]*+\\]", 3)
                .with(now, "sysdatetimeoffset()")
                .with(cast(now, "datetime"), "current_timestamp", "getdate()")
                .with(cast(now, "datetime2"), "sysdatetime()")
                .with(cast(now, "date"), "current_date")
                .with(cast(utc, "datetime"), "getutcdate()")
                .with(cast(utc, "datetime2"), "sysutcdatetime()");
    }

    private static String cast(String value, String type) {
        return "cast(" + value + " as " + type + ")";
    }

    /** These may come with brackets or without. */
    private static String[] keywords(String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.of(name, name + "()", name + "(p)"))
                .toArray(String[]::new);
    }
}
