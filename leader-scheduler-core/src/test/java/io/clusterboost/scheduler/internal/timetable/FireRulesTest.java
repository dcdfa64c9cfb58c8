package io.clusterboost.scheduler.internal.timetable;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.internal.store.NodeId;
import io.clusterboost.scheduler.internal.store.Run;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.scheduling.support.CronTrigger;

class FireRulesTest {

    private static final TaskOptions TEN_MINUTES = new TaskOptions("", Duration.ofMinutes(10), false, false);

    @ParameterizedTest
    @CsvSource({
        "0 30 2 * * *, 2026-03-27T12:00:00Z, 2026-03-28T01:30:00Z 2026-03-29T01:00:00Z 2026-03-30T00:30:00Z",
        "0 30 2 * * *, 2027-10-30T12:00:00Z, 2027-10-31T00:30:00Z 2027-11-01T01:30:00Z",
        "0 0 9 * * *, 2026-10-23T12:00:00Z, 2026-10-24T07:00:00Z 2026-10-25T08:00:00Z",
        "0 0 * * * *, 2026-10-24T23:30:00Z, 2026-10-25T00:00:00Z 2026-10-25T01:00:00Z 2026-10-25T02:00:00Z"
    })
    void aTimeOfDayComesOnceADayWhenTheClocksChange(String expression, Instant start, String expected) {
        TaskSpec task = cron(expression, "Europe/Berlin");
        TaskRecord record = FireRules.plan(task.timetable(), TaskRecord.NONE, start.toEpochMilli());
        for (String instant : expected.split(" ", -1)) {
            long due = Instant.parse(instant).toEpochMilli();
            assertThat(FireRules.decide(task, record, 0, Timetable.NEVER, 0, due - 1))
                    .isEqualTo(new Decision.Wait(due));
            Decision.Start fire = (Decision.Start) FireRules.decide(task, record, 0, Timetable.NEVER, 0, due);
            assertThat(fire.scheduled()).isEqualTo(due);
            record = fire.record();
        }
    }

    @Test
    void findsTheLatestOfAYearOfMissedInstants() {
        TaskSpec task = cron("* * * * * *", "UTC");
        TaskRecord record = FireRules.plan(task.timetable(), TaskRecord.NONE, 1_000);
        long yearLater = Duration.ofDays(365).toMillis();
        assertThat(((Decision.Start) FireRules.decide(task, record, 0, Timetable.NEVER, 0, yearLater + 999))
                        .scheduled())
                .isEqualTo(yearLater);
    }

    @Test
    void passesOverCronInstantsThatARunOutlastsButNotThoseItMeetsByStartingLate() {
        Timetable tenSeconds = cron("*/10 * * * * *", "UTC").timetable();
        assertThat(tenSeconds.afterRun(TaskRecord.NONE, run(10_000, 10_001, 35_000)))
                .isEqualTo(40_000);
        assertThat(tenSeconds.afterRun(TaskRecord.NONE, run(10_000, 19_990, 20_040)))
                .isEqualTo(20_000);
    }

    @Test
    void replansACronWhoseTimeZoneHasChanged() {
        long now = Instant.parse("2026-06-01T00:00:00Z").toEpochMilli();
        TaskRecord old = FireRules.plan(cron("0 0 9 * * *", "UTC").timetable(), TaskRecord.NONE, now);
        assertThat(FireRules.plan(cron("0 0 9 * * *", "Europe/Berlin").timetable(), old, now)
                        .next())
                .isEqualTo(Instant.parse("2026-06-01T07:00:00Z").toEpochMilli());
    }

    @Test
    void theLongestDelayMeansOnce() {
        Timetable once = new IntervalTimetable(0, Duration.ofMillis(Long.MAX_VALUE), true);
        assertThat(once.afterRun(TaskRecord.NONE, run(5, 5, 9))).isEqualTo(Timetable.NEVER);
    }

    @ParameterizedTest
    @CsvSource({"5, false", "11, true"})
    void theLongestDelayRunsAgainAfterARestartBeyondTheCatchUpTime(long minutes, boolean again) {
        long restart = 1000 + Duration.ofMinutes(minutes).toMillis();
        TaskRecord ranOnce = TaskRecord.NONE.startingAt(1000).withLast(1000).withNext(Timetable.NEVER);
        Timetable endless = new IntervalTimetable(restart, Duration.ofMillis(Long.MAX_VALUE), true);

        Timetable once = OneShotTimetable.ifEndless(endless, restart, TEN_MINUTES.catchUp());

        assertThat(FireRules.plan(once, ranOnce, restart).next()).isEqualTo(again ? restart : Timetable.NEVER);
        assertThat(once.describe()).isEqualTo(endless.describe());
    }

    @Test
    void aRecordSurvivesItsTextForm() {
        TaskRecord record = new TaskRecord(1, Timetable.NEVER, 3, 4, 5, run(6, 7, 8));
        assertThat(TaskRecord.parse(record.format())).isEqualTo(record);
        assertThat(TaskRecord.parse(TaskRecord.NONE.format())).isEqualTo(TaskRecord.NONE);
    }

    private static Run run(long scheduled, long started, long finished) {
        return new Run("1-1", NodeId.fresh("a node #1 'x'"), scheduled, 1, false, started, finished, Outcome.SUCCEEDED);
    }

    private static TaskSpec cron(String expression, String zone) {
        return TaskSpec.exclusive(
                "task",
                TriggerTimetable.of(new CronTrigger(expression, ZoneId.of(zone)), Clock.systemUTC(), ""),
                TEN_MINUTES);
    }
}
