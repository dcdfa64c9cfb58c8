package io.clusterboost.scheduler.internal.quartz;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.scheduler.internal.fires.Simulation;
import io.clusterboost.scheduler.internal.fires.Simulation.Node;
import io.clusterboost.scheduler.internal.quartz.QuartzCases.Kind;
import io.clusterboost.scheduler.internal.timetable.TaskOptions;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.quartz.Calendar;
import org.quartz.CronScheduleBuilder;
import org.quartz.JobBuilder;
import org.quartz.ScheduleBuilder;
import org.quartz.spi.OperableTrigger;

/** Generated triggers on a clock that is driven by hand, with Quartz's own triggers as the judge. */
@SuppressWarnings("JavaUtilDate")
class QuartzParityIT {

    private static final long MINUTE = 60_000;
    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final Duration THRESHOLD = Duration.ofSeconds(5);

    private final Simulation cluster = new Simulation();
    private final AtomicReference<Calendar> calendar = new AtomicReference<>();

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 30));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void firesWhenQuartzWouldThroughHandovers(long seed) {
        QuartzCases cases = begin(seed);
        long began = cluster.now;
        long start = cases.oneOf(began + 1, wholeMinute(began + cases.random().nextLong(DAY) + 5 * MINUTE));
        OperableTrigger trigger = QuartzCases.trigger(
                cases.schedule(cases.oneOf(Kind.values()), cases.random().nextBoolean()),
                start,
                cases.oneOf(null, start + 3 * DAY));
        List<Long> expected = QuartzCases.firesOf(trigger, calendar.get(), began)
                .limit(20)
                .boxed()
                .toList();
        Node[] nodes = {join("a", trigger), join("b", trigger)};

        Node leader = lead(nodes[0]);
        for (long instant : expected) {
            cluster.leapTo(cluster.now + (instant - cluster.now) / 2, leader);
            leader = lead(cases.oneOf(nodes));
            cluster.leapTo(instant, leader);
        }
        cluster.leapTo(cluster.now + (expected.size() < 20 ? 40 * DAY : 0), leader);

        assertThat(fired(true)).isEqualTo(expected);
        assertThat(fired(false)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aDeployThatEditsTheCalendarsTheStartOrTheScheduleFiresAsARestartOfQuartzWould(long seed) {
        QuartzCases cases = begin(seed);
        Kind kind = cases.oneOf(Kind.values());
        long began = cluster.now;
        ScheduleBuilder<?> schedule =
                cases.schedule(kind, kind == Kind.SIMPLE && cases.random().nextBoolean());
        long start = wholeMinute(began + cases.oneOf(-DAY, DAY / 3, 30 * DAY));
        OperableTrigger old = QuartzCases.trigger(schedule, start, null);
        long deploy = began + cases.random().nextInt(1, 3000) * MINUTE;
        List<Long> expected = new ArrayList<>(between(old, began, deploy));
        Node first = lead(join("old", old));
        cluster.leapTo(deploy, first);
        first.alive = false;

        calendar.set(cases.oneOf(calendar.get(), cases.calendars(deploy)));
        OperableTrigger edited = QuartzCases.trigger(
                cases.oneOf(schedule, cases.schedule(kind, false)),
                cases.oneOf(start, wholeMinute(deploy - DAY / 2), wholeMinute(deploy + DAY / 2)),
                null);
        long end = deploy + 4 * DAY;
        expected.addAll(between(edited, deploy, end));
        cluster.leapTo(end, lead(join("new", edited)));

        assertThat(fired(true)).isEqualTo(expected);
        assertThat(fired(false)).isSubsetOf(between(edited, deploy - 10 * MINUTE, deploy));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aCalendarThatIsReplacedAtRunTimeCountsFromThen(long seed) {
        QuartzCases cases = begin(seed);
        long began = cluster.now;
        OperableTrigger trigger =
                QuartzCases.trigger(cases.schedule(cases.oneOf(Kind.values()), false), began + 1, null);
        long edit = began + cases.random().nextInt(1, 3000) * MINUTE + 7000;
        List<Long> expected = new ArrayList<>(between(trigger, began, edit));
        Node leader = lead(join("a", trigger));
        cluster.leapTo(edit, leader);

        calendar.set(cases.calendars(edit));
        leader.task.edited.set(true);
        expected.addAll(between(trigger, edit, edit + 4 * DAY));
        cluster.leapTo(edit + 4 * DAY, leader);

        assertThat(fired(true)).isEqualTo(expected);
        assertThat(fired(false)).isSubsetOf(between(trigger, edit - 10 * MINUTE, edit));
    }

    /** Quartz reads the real clock when it handles a misfire, so the outage is laid out to end now. */
    @ParameterizedTest
    @MethodSource("seeds")
    void afterAnOutageItFiresAtOnceOrWaitsAsTheMisfireInstructionDoes(long seed) {
        QuartzCases cases = new QuartzCases(new Random(seed * 7919));
        Kind kind = cases.oneOf(Kind.values());
        cluster.now = wholeMinute(System.currentTimeMillis()) - 100 * DAY - 1;
        OperableTrigger trigger = QuartzCases.trigger(
                cases.schedule(kind, kind == Kind.SIMPLE && cases.random().nextBoolean()), cluster.now + 1, null);
        trigger.setMisfireInstruction(cases.random().nextInt(-1, kind == Kind.SIMPLE ? 6 : 3));
        Node leader = lead(join("a", trigger, Duration.ofDays(365)));
        leader.work();

        OperableTrigger judge;
        do {
            cluster.now = System.currentTimeMillis();
            judge = (OperableTrigger) trigger.clone();
            judge.computeFirstFireTime(null);
            judge.updateAfterMisfire(null);
        } while (System.currentTimeMillis() / 1000 != cluster.now / 1000);
        long next = judge.getNextFireTime() == null
                ? Timetable.NEVER
                : judge.getNextFireTime().getTime();
        boolean atOnce = next / 1000 <= cluster.now / 1000;
        leader.task.readySince = cluster.now;
        cluster.leapTo(cluster.now, lead(leader));

        assertThat(cluster.started).hasSize(atOnce ? 1 : 0);
        assertThat(leader.task.next)
                .isEqualTo(
                        atOnce
                                ? QuartzCases.firesOf(trigger, null, cluster.now)
                                        .findFirst()
                                        .orElse(Timetable.NEVER)
                                : next);
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aDeployThatRemovesALaterStartBringsTheFirstFireForward(Kind kind) {
        ScheduleBuilder<?> schedule = begin(1).schedule(kind, false);
        calendar.set(null);
        Node old = lead(join("old", QuartzCases.trigger(schedule, wholeMinute(cluster.now + 90 * DAY), null)));
        cluster.leapTo(cluster.now + DAY, old);
        old.alive = false;
        OperableTrigger edited = QuartzCases.trigger(schedule, cluster.now + 1, null);
        List<Long> expected =
                QuartzCases.firesOf(edited, null, cluster.now).limit(2).boxed().toList();

        cluster.leapTo(expected.get(1), lead(join("new", edited)));

        assertThat(fired(true)).isEqualTo(expected);
    }

    @Test
    void holidaysOnTopOfOfficeHoursGetPastClosingTime() {
        cluster.now = LocalDate.of(2027, 6, 1)
                .atTime(17, 0, 1)
                .atZone(ZoneId.systemDefault())
                .toInstant()
                .toEpochMilli();
        calendar.set(QuartzCases.holidays(QuartzCases.officeHours(null), cluster.now + DAY));
        OperableTrigger trigger =
                QuartzCases.trigger(CronScheduleBuilder.cronSchedule("0 0/20 * * * ?"), cluster.now, null);
        List<Long> expected = between(trigger, cluster.now, cluster.now + 2 * DAY);

        cluster.leapTo(cluster.now + 2 * DAY, lead(join("a", trigger)));

        assertThat(fired(true)).isNotEmpty().isEqualTo(expected);
    }

    /** Begins shortly before clocks change somewhere, and between two whole seconds. */
    private QuartzCases begin(long seed) {
        QuartzCases cases = new QuartzCases(new Random(seed * 7919));
        cluster.now =
                Instant.parse(cases.oneOf("2027-03-12", "2027-03-26", "2027-05-30", "2027-10-29") + "T00:00:03.250Z")
                                .toEpochMilli()
                        + cases.random().nextInt(1440) * MINUTE;
        calendar.set(cases.calendars(cluster.now));
        return cases;
    }

    private Node join(String name, OperableTrigger trigger) {
        return join(name, trigger, Duration.ofMinutes(10));
    }

    private Node join(String name, OperableTrigger trigger, Duration catchUp) {
        TaskOptions options = QuartzMisfires.adapt(
                new TaskOptions("", catchUp, false, false),
                false,
                JobBuilder.newJob(QuartzIT.Counting.class).build(),
                trigger,
                THRESHOLD);
        return cluster.join(
                name,
                new QuartzTimetable(
                        trigger, () -> Optional.ofNullable(calendar.get()), cluster.now, 10 * MINUTE, false),
                options);
    }

    private Node lead(Node node) {
        cluster.handOver(node);
        return node;
    }

    private List<Long> between(OperableTrigger trigger, long after, long until) {
        return QuartzCases.firesOf(trigger, calendar.get(), after)
                .takeWhile(instant -> instant <= until)
                .boxed()
                .toList();
    }

    private List<Long> fired(boolean punctually) {
        return cluster.started.stream()
                .filter(fire -> (fire.at() == fire.scheduled()) == punctually)
                .map(fire -> fire.scheduled() + Simulation.START)
                .toList();
    }

    private static long wholeMinute(long instant) {
        return instant - instant % MINUTE;
    }
}
