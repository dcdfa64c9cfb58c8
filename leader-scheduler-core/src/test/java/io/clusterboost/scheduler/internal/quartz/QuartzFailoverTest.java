package io.clusterboost.scheduler.internal.quartz;

import static io.clusterboost.scheduler.internal.fires.Simulation.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.scheduler.internal.fires.Simulation;
import io.clusterboost.scheduler.internal.fires.Simulation.Node;
import io.clusterboost.scheduler.internal.fires.Simulation.Started;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.timetable.FireRules;
import io.clusterboost.scheduler.internal.timetable.TaskOptions;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.quartz.CronScheduleBuilder;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.ScheduleBuilder;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.TriggerBuilder;
import org.quartz.spi.OperableTrigger;

/** Quartz triggers through failovers, on a clock that is driven by hand. */
@SuppressWarnings("JavaUtilDate")
class QuartzFailoverTest {

    private final Simulation cluster = new Simulation();
    private Node a;
    private Node b;

    @Test
    void aNewLeaderReplaysNothingThatFellDueWhileItFollowed() {
        start(CronScheduleBuilder.cronSchedule("0/2 * * * * ?"), false);
        cluster.run(20_500);
        a.alive = false;
        cluster.run(4_000);
        cluster.handOver(b);
        cluster.run(2_000);

        assertThat(cluster.started)
                .filteredOn(fire -> fire.node().equals("b"))
                .containsExactly(new Started("b", 24_000, 24_600), new Started("b", 26_000, 26_000));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDeposedNodeLeavesAMisfireToTheNextLeaderWhichAppliesThePolicyOnce(boolean skipMissed) {
        CronScheduleBuilder cron = CronScheduleBuilder.cronSchedule("0 0/5 * * * ?");
        start(skipMissed ? cron.withMisfireHandlingInstructionDoNothing() : cron, false);
        cluster.run(1_000);
        a.relinquishLeadership();
        TaskRecord left = cluster.record();
        cluster.run(left.next() - cluster.now + 90_000);
        assertThat(cluster.record()).isEqualTo(left);

        cluster.elect(b);
        cluster.run(5_000);

        assertThat(cluster.instants()).isEqualTo(skipMissed ? List.of() : List.of(left.next() - START));
        assertThat(b.task.counts.dropped).hasValue(skipMissed ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource({
        "false, 30, false, true",
        "false, 300, false, true",
        "true, 30, false, true",
        "true, 90, false, false",
        "false, 3, true, true",
        "false, 30, true, false",
        "true, 30, true, false"
    })
    void aSlowFailoverIsNoMisfireButALateStartIs(boolean toldToSkip, int seconds, boolean startsLate, boolean fires) {
        SimpleScheduleBuilder hourly = SimpleScheduleBuilder.repeatHourlyForever();
        start(toldToSkip ? hourly.withMisfireHandlingInstructionNextWithRemainingCount() : hourly, false);
        cluster.run(1_000);
        a.alive = false;
        cluster.now = START + 3_600_000 + seconds * 1000L;

        cluster.handOver(startsLate ? cluster.join("c", b.task.spec.timetable(), b.task.spec.options()) : b);
        cluster.run(5_000);

        assertThat(cluster.instants()).isEqualTo(fires ? List.of(0L, 3_600_000L) : List.of(0L));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aJobThatDiedWithItsNodeIsNotLeftBlockedAndIsRecoveredOnRequest(boolean recovery) {
        start(SimpleScheduleBuilder.repeatSecondlyForever(5), recovery);
        a.duringNextRun = () -> a.alive = false;
        cluster.run(20_000);
        cluster.handOver(b);
        cluster.run(15_000);

        assertThat(cluster.instants()).endsWith(30_000L, 35_000L);
        assertThat(cluster.instants()).filteredOn(instant -> instant == 0).hasSize(recovery ? 2 : 1);
    }

    @ParameterizedTest
    @CsvSource({
        "2026-01-01T03:00:00Z, 2026-06-02T03:00:00Z",
        "2026-06-04T03:00:00Z, 2026-06-04T03:00:00Z",
        "2026-01-01T02:00:00Z, 2026-06-02T02:00:00Z",
        "2026-06-02T02:00:00Z, 2026-06-02T02:00:00Z",
        "2026-06-03T02:00:00Z, 2026-06-03T02:00:00Z",
        "2026-06-01T12:01:00Z, 2026-06-02T02:00:00Z",
        "2026-06-01T12:30:00.123Z, 2026-06-02T02:00:00Z"
    })
    void aDailyIntervalMovesWithAStartGivenAsATimeButNotWithItsNodesStart(Instant start, Instant next) {
        long deploy = Instant.parse("2026-06-01T12:00:00Z").toEpochMilli();
        TaskRecord stored = TaskRecord.NONE
                .startingAt(Instant.parse("2026-05-01T02:00:00Z").toEpochMilli())
                .withNext(Instant.parse("2026-06-02T02:00:00Z").toEpochMilli());
        Timetable daily = timetable(
                trigger(start.toEpochMilli(), SimpleScheduleBuilder.repeatHourlyForever(24)), null, deploy, 600_000);

        TaskRecord revised = FireRules.plan(daily, stored, deploy);

        assertThat(Instant.ofEpochMilli(revised.next())).isEqualTo(next);
        assertThat(FireRules.plan(daily, revised, deploy + 5)).isEqualTo(revised);
    }

    @Test
    void anEditedCronOnANodeThatStartedAfterTheInstantCatchesItUp() {
        start(CronScheduleBuilder.cronSchedule("0/10 * * * * ?"), false);
        cluster.run(9_000);
        a.alive = false;
        cluster.run(3_000);
        OperableTrigger edited = trigger(cluster.now, CronScheduleBuilder.cronSchedule("*/10 * * * * ?"));
        cluster.handOver(cluster.join("new", timetable(edited, null, cluster.now, 600_000), Simulation.DEFAULTS));
        cluster.run(2_000);

        assertThat(cluster.instants()).containsExactly(10_000L);
    }

    private void start(ScheduleBuilder<?> schedule, boolean recovery) {
        OperableTrigger trigger = trigger(START, schedule);
        JobDetail job = JobBuilder.newJob(QuartzIT.Counting.class)
                .requestRecovery(recovery)
                .build();
        TaskOptions options = QuartzMisfires.adapt(Simulation.DEFAULTS, false, job, trigger, Duration.ofSeconds(5));
        Timetable timetable =
                timetable(trigger, null, START, Duration.ofMinutes(10).toMillis());
        a = cluster.join("a", timetable, options);
        b = cluster.join("b", timetable, options);
        cluster.elect(a);
    }

    private static OperableTrigger trigger(long start, ScheduleBuilder<?> schedule) {
        return (OperableTrigger) TriggerBuilder.newTrigger()
                .startAt(new Date(start))
                .withSchedule(schedule)
                .build();
    }

    static Timetable timetable(OperableTrigger trigger, org.quartz.Calendar calendar, long added, long catchUpMillis) {
        return new QuartzTimetable(trigger, () -> Optional.ofNullable(calendar), added, catchUpMillis, false);
    }
}
