package io.clusterboost.jdbc.internal.dialect;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A database's functions that tell the time, and what stands for each when the time is to stand still. */
public final class Clocks {

    private static final String CALL = "(?<![\\w.:$@])(?:pg_catalog\\.)?(?<name>[a-z_]+)(?![\\w.$])"
            + "(?<brackets>\\s*\\(\\s*(?<digits>\\d)?\\s*\\))?";

    /** PostgreSQL reads these words as times, in a typed literal or before a cast. */
    private static final String WORD = "(?<type>\\b(?:date|timestamp|timestamptz)\\s*|\\bcast\\s*\\(\\s*)?"
            + "'(?<word>now|today|tomorrow|yesterday)'(?<cast>\\s*(?:::|as\\s)\\s*(?:date|timestamptz|timestamp)\\b)?";

    private final Pattern tokens;
    private final int usualDigits;
    private final Map<String, String> standIns = new HashMap<>();

    /**
     * @param notCode matches a literal, a quoted name or a comment
     * @param usualDigits how many digits of a second a call gives if it names no number
     */
    Clocks(String notCode, int usualDigits) {
        this.tokens = Pattern.compile("(?is)" + WORD + "|" + notCode + "|" + CALL);
        this.usualDigits = usualDigits;
    }

    /**
     * @param expression has {@code {utc}} for the time in UTC, or {@code {epoch}} for its seconds since 1970
     * @param calls each is {@code name}, {@code name()}, {@code name(p)} with a number of digits, or {@code 'word'}
     */
    Clocks with(String expression, String... calls) {
        Stream.of(calls).forEach(call -> standIns.put(call, expression));
        return this;
    }

    public boolean occurIn(String sql) {
        return !stoppedAt(Instant.EPOCH, sql).equals(sql);
    }

    /** The statement with this moment in place of each call. */
    public String stoppedAt(Instant moment, String sql) {
        StringBuilder stopped = new StringBuilder();
        Matcher found = tokens.matcher(sql);
        while (found.find()) {
            found.appendReplacement(stopped, Matcher.quoteReplacement(standIn(found, moment)));
        }
        return found.appendTail(stopped).toString();
    }

    private String standIn(Matcher found, Instant moment) {
        String digits = found.group("digits");
        String expression = standIns.get(callOf(found).toLowerCase(Locale.ROOT));
        if (expression == null) {
            return found.group();
        }
        int shown = digits == null ? usualDigits : Integer.parseInt(digits);
        String utc = DateTimeFormatter.ofPattern(
                        "uuuu-MM-dd HH:mm:ss" + (shown == 0 ? "" : "." + "S".repeat(shown)), Locale.ROOT)
                .format(moment.atOffset(ZoneOffset.UTC));
        BigDecimal epoch = BigDecimal.valueOf(moment.toEpochMilli(), 3).setScale(shown, RoundingMode.DOWN);
        String value = expression.replace("{utc}", utc).replace("{epoch}", epoch.toPlainString());
        return found.group("word") == null ? value : typed(found, value);
    }

    private static String callOf(Matcher found) {
        if (found.group("word") != null) {
            return "'" + found.group("word") + "'";
        }
        String arguments = found.group("digits") != null ? "(p)" : "()";
        return Objects.requireNonNullElse(found.group("name"), "") + (found.group("brackets") == null ? "" : arguments);
    }

    /** A word that is not given a type may be plain text, and stays. */
    private static String typed(Matcher found, String value) {
        String type = Objects.requireNonNullElse(found.group("type"), "");
        if (found.group("cast") != null) {
            return type + value + found.group("cast");
        }
        return type.matches("(?i)(date|timestamp|timestamptz)\\s*")
                ? "cast(" + value + " as " + type.strip() + ")"
                : found.group();
    }
}
