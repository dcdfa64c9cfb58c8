package io.clusterboost.admin.internal.schedules;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts a fire's date into parameters such as {@code "day(date)": "today-1"}. Other types keep their text as it is. */
final class FireDates {

    private static final Pattern TODAY = Pattern.compile("today([+-]\\d{1,4})?");

    private FireDates() {}

    static Map<String, String> resolve(Map<String, String> parameters, LocalDate fire) {
        Map<String, String> resolved = new HashMap<>(parameters);
        resolved.replaceAll((name, value) -> {
            Matcher today = TODAY.matcher(value);
            return name.endsWith("(date)") && today.matches()
                    ? fire.plusDays(today.group(1) == null ? 0 : Integer.parseInt(today.group(1)))
                            .toString()
                    : value;
        });
        return resolved;
    }
}
