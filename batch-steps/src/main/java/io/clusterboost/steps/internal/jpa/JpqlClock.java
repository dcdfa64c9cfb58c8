package io.clusterboost.steps.internal.jpa;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** JPQL's functions that tell the time, and the literals that stand for them when the time is to stand still. */
final class JpqlClock {

    private static final Pattern CALL = Pattern.compile("(?i)'[^']*'|(?<![\\w.:])"
            + "(?:(?:current|local)[_ ](timestamp|datetime|date|time)\\b(?:\\s*\\(\\s*\\))?|(now)\\s*\\(\\s*\\))");

    private JpqlClock() {}

    static boolean occursIn(String condition) {
        return !stoppedAt(LocalDate.EPOCH.atStartOfDay(), condition).equals(condition);
    }

    static String stoppedAt(LocalDateTime now, String condition) {
        return CALL.matcher(condition).replaceAll(found -> {
            if (found.group().startsWith("'")) {
                return Matcher.quoteReplacement(found.group());
            }
            return switch (Objects.requireNonNullElse(found.group(1), "").toLowerCase(Locale.ROOT)) {
                case "date" -> String.format(Locale.ROOT, "{d '%tF'}", now);
                case "time" -> String.format(Locale.ROOT, "{t '%tT'}", now);
                default -> String.format(Locale.ROOT, "{ts '%1$tF %1$tT.%1$tL'}", now);
            };
        });
    }
}
