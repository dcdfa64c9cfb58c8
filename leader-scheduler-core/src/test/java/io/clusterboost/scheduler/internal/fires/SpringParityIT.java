package io.clusterboost.scheduler.internal.fires;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.scheduler.internal.fires.Simulation.Node;
import io.clusterboost.scheduler.internal.fires.Simulation.Started;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import io.clusterboost.scheduler.internal.timetable.TriggerTimetable;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.scheduling.Trigger;
import org.springframework.scheduling.support.CronTrigger;
import org.springframework.scheduling.support.PeriodicTrigger;
import org.springframework.scheduling.support.SimpleTriggerContext;

/** Generated schedules on a clock that is driven by hand, with Spring's own triggers as the judge. */
class SpringParityIT {

    private static final List<String> ZONES =
            List.of("UTC", "Europe/Berlin", "America/New_York", "America/Santiago", "Australia/Lord_Howe");
    private static final List<String> CRONS =
            List.of("0 0 9 * * *", "*/20 * * * * *", "0 15 */5 * * MON-FRI", "@hourly", "0 0 12 * * 1,4");

    private final Simulation cluster = new Simulation();

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 30));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void firesWhenSpringWouldThroughLongRunsAndHandovers(long seed) {
        Random random = new Random(seed * 7919);
        cluster.now = Instant.parse("2027-05-01T00:00:00.250Z").toEpochMilli() + random.nextInt(86_400) * 1000L;
        Duration period = Duration.ofSeconds(random.nextInt(20, 5000));
        PeriodicTrigger periodic = new PeriodicTrigger(period);
        periodic.setInitialDelay(Duration.ofSeconds(random.nextInt(2) * 45L));
        periodic.setFixedRate(random.nextBoolean());
        Trigger trigger = switch (random.nextInt(4)) {
            case 0 -> new CronTrigger(oneOf(CRONS, random), ZoneId.of(oneOf(ZONES, random)));
            case 1 -> CronTrigger.forFixedExecution(oneOf(CRONS, random));
            case 2 -> periodic;
            default ->
                past -> Objects.requireNonNullElse(
                                past.lastCompletion(), past.getClock().instant())
                        .plus(period);
        };
        // Spring makes up for each instant that a run outlasts with a burst, where the docs promise one fire.
        boolean bursts = trigger.equals(periodic)
                ? periodic.isFixedRate()
                : trigger.getClass().isAnonymousClass();
        SimpleTriggerContext judge = new SimpleTriggerContext(clock());
        List<Node> nodes = List.of(join("a", trigger), join("b", trigger));

        List<Long> expected = new ArrayList<>();
        for (int fire = 0; fire < 12; fire++) {
            Instant due = trigger.nextExecution(judge);
            long length = random.nextLong(bursts ? 19_000 : 7_000_000);
            Node leader = oneOf(nodes, random);
            cluster.handOver(leader);
            leader.duringNextRun = () -> cluster.now += length;
            cluster.leapTo(due.toEpochMilli(), leader);
            judge.update(due, due, due.plusMillis(length));
            expected.add(due.toEpochMilli() - Simulation.START);
        }

        assertThat(cluster.instants()).isEqualTo(expected);
        assertThat(cluster.started).extracting(Started::at).isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aDeployThatEditsACronOrItsZoneFiresAsARestartOfSpringWould(long seed) {
        Random random = new Random(seed * 7919);
        cluster.now = Instant.parse("2027-05-01T00:00:00.250Z").toEpochMilli();
        String cron = oneOf(CRONS, random);
        List<Long> expected = new ArrayList<>();

        for (int release = 0; release < 4; release++) {
            cron = random.nextInt(3) == 0 ? oneOf(CRONS, random) : cron;
            Trigger trigger = new CronTrigger(cron, ZoneId.of(oneOf(ZONES, random)));
            SimpleTriggerContext judge = new SimpleTriggerContext(clock());
            Instant due = trigger.nextExecution(judge);
            for (int fire = random.nextInt(3); fire > 0; fire--) {
                expected.add(due.toEpochMilli() - Simulation.START);
                judge.update(due, due, due);
                due = trigger.nextExecution(judge);
            }
            Node node = join("release " + release, trigger);
            cluster.handOver(node);
            Instant free = Objects.requireNonNullElse(judge.lastCompletion(), clock().instant());
            long deploy = free.getEpochSecond() + random.nextLong(due.getEpochSecond() - free.getEpochSecond());
            cluster.leapTo(deploy * 1000 + 250, node);
            node.alive = false;
        }

        assertThat(cluster.started)
                .filteredOn(fire -> fire.at() == fire.scheduled())
                .extracting(Started::at)
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 30 2 * * *", "0 0 0 * * *", "0 15 1 * * *", "0 45 23 * * *"})
    void aDailyCronFiresOnceOnEachDayOfAYearInEveryZone(String cron) {
        for (String name : ZONES) {
            ZoneId zone = ZoneId.of(name);
            Timetable daily = TriggerTimetable.of(new CronTrigger(cron, zone), Clock.systemUTC(), name);
            LocalDate newYear = LocalDate.of(2027, 1, 1);
            long first = daily.first(newYear.atStartOfDay(zone).toInstant().toEpochMilli() - 1);

            assertThat(LongStream.iterate(first, fired -> daily.after(TaskRecord.NONE, fired))
                            .limit(365)
                            .mapToObj(fired -> LocalDate.ofInstant(Instant.ofEpochMilli(fired), zone)))
                    .as(name)
                    .isEqualTo(newYear.datesUntil(newYear.plusYears(1)).toList());
        }
    }

    private Node join(String name, Trigger trigger) {
        return cluster.join(name, TriggerTimetable.of(trigger, clock(), ""), Simulation.DEFAULTS);
    }

    private Clock clock() {
        return Clock.fixed(Instant.ofEpochMilli(cluster.now), ZoneOffset.UTC);
    }

    private static <T> T oneOf(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
