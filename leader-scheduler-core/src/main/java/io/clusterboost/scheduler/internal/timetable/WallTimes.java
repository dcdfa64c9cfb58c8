package io.clusterboost.scheduler.internal.timetable;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Optional;
import org.springframework.scheduling.support.CronExpression;

/** Times on a wall clock, and the instants that they come to where clocks are put forward and back. */
public interface WallTimes {

    static WallTimes of(CronExpression expression) {
        return new CronTimes(expression);
    }

    Optional<LocalDateTime> after(LocalDateTime time);

    boolean inEveryHour();

    /**
     * A time of day comes once a day: as the clock jumps if it is skipped, and the first time if it is repeated. Times in
     * every hour follow the hours as they pass.
     */
    default Optional<Instant> after(Instant floor, ZoneId zone) {
        return inEveryHour() ? asHoursPass(floor, zone.getRules()) : onceEach(floor, zone);
    }

    private Optional<Instant> onceEach(Instant floor, ZoneId zone) {
        for (Optional<LocalDateTime> time = after(LocalDateTime.ofInstant(floor, zone));
                time.isPresent();
                time = after(time.get())) {
            ZoneOffsetTransition jump = zone.getRules().getTransition(time.get());
            Instant instant = jump != null && jump.isGap()
                    ? jump.getInstant()
                    : time.get().atZone(zone).toInstant();
            if (instant.isAfter(floor)) {
                return Optional.of(instant);
            }
        }
        return Optional.empty();
    }

    private Optional<Instant> asHoursPass(Instant floor, ZoneRules rules) {
        Instant from = floor;
        ZoneOffset offset = rules.getOffset(floor);
        ZoneOffsetTransition jump = rules.nextTransition(floor);
        while (true) {
            Optional<LocalDateTime> time = after(LocalDateTime.ofInstant(from, offset));
            if (time.isEmpty()) {
                return Optional.empty();
            }
            Instant instant = time.get().toInstant(offset);
            if (jump == null || instant.isBefore(jump.getInstant())) {
                return Optional.of(instant);
            }
            from = jump.getInstant().minusMillis(1);
            offset = jump.getOffsetAfter();
            jump = rules.nextTransition(jump.getInstant());
        }
    }
}
