package io.clusterboost.admin.internal.schedules;

import io.clusterboost.admin.AdminException;
import io.clusterboost.scheduler.internal.timetable.WallTimes;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.scheduling.support.CronExpression;
import org.springframework.util.StringUtils;

/** A cron string: Spring's six fields or one of its macros, or the five of a crontab. */
final class Cron implements WallTimes {

    private static final int LONGEST = 200;

    private final List<CronExpression> alternatives;
    private final boolean inEveryHour;

    Cron(String text) {
        if (text.length() > LONGEST) {
            throw AdminException.badRequest("cron may have at most " + LONGEST + " characters");
        }
        List<String> fields = List.of(StringUtils.tokenizeToStringArray(text, " \t"));
        try {
            this.alternatives = (fields.size() == 5 ? fromCrontab(fields) : List.of(String.join(" ", fields)))
                    .stream().map(CronExpression::parse).toList();
        } catch (IllegalArgumentException invalid) {
            throw AdminException.badRequest(
                    "cron is not valid. It takes five fields, or six with the second first. " + invalid.getMessage());
        }
        this.inEveryHour = WallTimes.of(alternatives.get(0)).inEveryHour();
    }

    @Override
    public Optional<LocalDateTime> after(LocalDateTime time) {
        return alternatives.stream()
                .map(expression -> expression.next(time))
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder());
    }

    @Override
    public boolean inEveryHour() {
        return inEveryHour;
    }

    /** Where a crontab restricts both the day of the month and the weekday, either may match. Spring wants both. */
    private static List<String> fromCrontab(List<String> fields) {
        String time = "0 " + fields.get(0) + " " + fields.get(1) + " ";
        String day = fields.get(2);
        String month = " " + fields.get(3) + " ";
        String weekday = fields.get(4);
        return day.matches("[*?].*") || weekday.matches("[*?].*")
                ? List.of(time + day + month + weekday)
                : List.of(time + day + month + "*", time + "*" + month + weekday);
    }
}
