package io.clusterboost.scheduler.internal.timetable;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Optional;
import java.util.stream.IntStream;
import org.springframework.scheduling.support.CronExpression;
import org.springframework.util.StringUtils;

/** The times on a wall clock that a Spring cron expression names. */
record CronTimes(CronExpression expression, boolean inEveryHour) implements WallTimes {

    CronTimes(CronExpression expression) {
        this(expression, namesEveryHour(expression));
    }

    @Override
    public Optional<LocalDateTime> after(LocalDateTime time) {
        return Optional.ofNullable(expression.next(time));
    }

    private static boolean namesEveryHour(CronExpression expression) {
        String field = StringUtils.tokenizeToStringArray(expression.toString(), " ")[2];
        CronExpression hours = CronExpression.parse("0 0 " + field + " * * *");
        return IntStream.range(0, 24)
                .mapToObj(hour -> LocalDate.EPOCH.atTime(hour, 0))
                .allMatch(time -> time.equals(hours.next(time.minusSeconds(1))));
    }
}
