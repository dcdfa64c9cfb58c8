package io.clusterboost.scheduler.internal.fires;

import static io.clusterboost.scheduler.internal.fires.Simulation.DEFAULTS;
import static io.clusterboost.scheduler.internal.fires.Simulation.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.scheduler.Logs;
import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.Patience;
import io.clusterboost.scheduler.internal.fires.Simulation.Fault;
import io.clusterboost.scheduler.internal.fires.Simulation.Node;
import io.clusterboost.scheduler.internal.fires.Simulation.Started;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.stored.Recurrence;
import io.clusterboost.scheduler.internal.timetable.IntervalTimetable;
import io.clusterboost.scheduler.internal.timetable.OneShotTimetable;
import io.clusterboost.scheduler.internal.timetable.TaskOptions;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import io.clusterboost.scheduler.internal.timetable.TriggerTimetable;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.scheduling.support.CronTrigger;

class DispatcherTest {

    private static final Timetable CRON = TriggerTimetable.of(new CronTrigger("*/10 * * * * *"), Clock.systemUTC(), "");

    private final Simulation cluster = new Simulation();
    private Node a;
    private Node b;

    @Test
    void aNewLeaderRepeatsNothingAndCollapsesTheGap() {
        start(CRON, DEFAULTS);
        cluster.run(12_000);
        cluster.handOver(b);
        cluster.run(3_000);
        b.relinquishLeadership();
        cluster.run(28_000);
        cluster.elect(a);
        cluster.run(8_000);
        assertThat(cluster.started)
                .containsExactly(
                        new Started("a", 10_000, 10_000),
                        new Started("a", 40_000, 43_100),
                        new Started("a", 50_000, 50_000));
    }

    @Test
    void dropsLogsAndCountsAFireOlderThanTheCatchUpTime() {
        start(CRON, new TaskOptions("", Duration.ofSeconds(3), false, false));
        cluster.run(1_000);
        a.relinquishLeadership();
        cluster.run(13_000);
        cluster.elect(b);
        try (Logs logs = new Logs(Dispatcher.class)) {
            cluster.run(7_000);
            assertThat(logs.lines)
                    .contains("WARN Dropped the fire of task [cron */10 * * * * *] for "
                            + Instant.ofEpochMilli(START + 10_000) + ": it is older than the catch-up time of PT3S");
        }
        assertThat(cluster.instants()).containsExactly(20_000L);
        assertThat(b.task.counts.dropped).hasValue(1);
    }

    @Test
    void aFollowerNoticesAScheduleThatTheLeaderDoesNotHave() {
        a = cluster.join("a", new IntervalTimetable(START, Duration.ofSeconds(1), false), DEFAULTS);
        b = cluster.join("b", CRON, DEFAULTS);
        cluster.elect(a);
        cluster.run(125_000);
        assertThat(b.task.dueSince).isEqualTo(START + 10_000);

        cluster.elect(cluster.join("c", CRON, DEFAULTS));
        cluster.run(60_000);
        assertThat(b.task.dueSince).isEqualTo(Timetable.NEVER);
    }

    @Test
    void aDeposedLeaderThatDoesNotKnowItClaimsNothing() {
        start(CRON, DEFAULTS);
        cluster.run(1_000);
        cluster.elect(b);
        cluster.run(20_000);
        assertThat(cluster.started).extracting(Started::node).containsExactly("b", "b");
    }

    @Test
    void aFixedRateKeepsItsRhythmAcrossADeploy() {
        start(new IntervalTimetable(START + 700, Duration.ofSeconds(5), false), DEFAULTS);
        cluster.run(7_000);
        cluster.handOver(
                cluster.join("c", new IntervalTimetable(cluster.now + 700, Duration.ofSeconds(5), false), DEFAULTS));
        cluster.run(9_000);
        assertThat(cluster.instants()).containsExactly(700L, 5_700L, 10_700L, 15_700L);
    }

    @Test
    void aFixedDelayCountsFromTheEndOfARunOnAnotherNode() {
        start(new IntervalTimetable(START + 1_000, Duration.ofSeconds(5), true), DEFAULTS);
        a.duringNextRun = () -> {
            cluster.handOver(b);
            cluster.run(20_000);
        };
        cluster.run(27_000);
        assertThat(cluster.started).containsExactly(new Started("a", 1_000, 1_000), new Started("b", 26_000, 26_000));
        assertThat(a.interruptions).isZero();
    }

    @Test
    void aOneShotThatFellInAGapRunsOnceThoughNodesDisagreeOnItsInstant() {
        a = cluster.join("a", new OneShotTimetable(START + 2_000, START), DEFAULTS);
        b = cluster.join("b", new OneShotTimetable(START + 3_000, START), DEFAULTS);
        cluster.run(5_000);
        cluster.elect(a);
        cluster.run(1_000);
        cluster.handOver(b);
        cluster.run(1_000);
        assertThat(cluster.instants()).containsExactly(2_000L);
        assertThat(a.task.future.isDone() && b.task.future.isDone()).isTrue();

        cluster.handOver(cluster.join("later", new OneShotTimetable(START + 9_000, START + 7_000), DEFAULTS));
        cluster.run(3_000);
        assertThat(cluster.instants()).containsExactly(2_000L, 9_000L);
    }

    @Test
    void aRunThatAsksForItIsInterruptedOnceWhenLeadershipEnds() {
        start(CRON, new TaskOptions("", Duration.ofMinutes(10), false, true));
        a.duringNextRun = () -> {
            cluster.run(1_000);
            assertThat(a.interruptions).isZero();
            cluster.handOver(b);
            cluster.run(1_000);
        };
        cluster.run(10_000);
        assertThat(a.interruptions).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunCutShortIsRecordedAndRepeatedOnlyOnRequest(boolean repeat) {
        start(CRON, new TaskOptions("", Duration.ofMinutes(10), repeat, false));
        a.duringNextRun = () -> a.alive = false;
        cluster.run(10_000);
        cluster.handOver(b);
        cluster.run(3_000);
        assertThat(cluster.record().isRunning()).isTrue();
        cluster.run(3_000);
        assertThat(b.task.counts.ended(Outcome.CUT_SHORT)).hasValue(1);
        assertThat(cluster.record().run().outcome()).isEqualTo(repeat ? Outcome.SUCCEEDED : Outcome.CUT_SHORT);
        cluster.run(5_000);
        assertThat(cluster.instants())
                .isEqualTo(repeat ? List.of(10_000L, 10_000L, 20_000L) : List.of(10_000L, 20_000L));
    }

    @ParameterizedTest
    @EnumSource(names = {"REQUEST_LOST", "REPLY_LOST", "DELAYED"})
    void aClaimInDoubtRunsOnceThoughLeadershipMoves(Fault fault) {
        start(CRON, DEFAULTS);
        cluster.nextClaim = fault;
        cluster.run(10_000);
        a.relinquishLeadership();
        a.work();
        cluster.elect(b);
        cluster.deliverDelayed();
        cluster.run(11_000);
        assertThat(cluster.instants()).containsExactly(10_000L, 20_000L);
    }

    @Test
    void aRunWhoseNodeComesBackFromSilenceIsNotOverlapped() {
        start(Simulation.cron("task", "30 * * * * *").timetable(), DEFAULTS);
        a.duringNextRun = () -> {
            a.alive = false;
            cluster.handOver(b);
            cluster.run(20_000);
            assertThat(cluster.record().isCutShort()).isTrue();
            a.alive = true;
            cluster.run(110_000);
        };
        cluster.run(240_000);

        assertThat(cluster.instants()).containsExactly(50_000L, 230_000L);
    }

    @Test
    void aStoredTaskThatWasCutShortIsTakenUpHoweverLateAndThoughPaused() {
        start(
                Recurrence.fixedDelay(Instant.ofEpochMilli(START + 1_000), Duration.ofMinutes(1))
                        .timetable(),
                DEFAULTS);
        a.duringNextRun = () -> a.alive = false;
        cluster.run(1_000);
        cluster.pauseUntil(START + 3_630_000);
        cluster.now += 3_600_000;
        cluster.handOver(b);
        cluster.run(70_000);

        assertThat(cluster.started).hasSize(3);
        assertThat(cluster.instants())
                .containsExactly(1_000L, 1_000L, cluster.started.get(1).at() + 60_000);
    }

    @Test
    void aFireThatWaitsForAThreadIsNotLostWithItsNode() {
        start(CRON, DEFAULTS);
        a.poolBusy = true;
        cluster.run(12_000);
        a.alive = false;
        cluster.handOver(b);
        cluster.run(100);
        assertThat(cluster.started).containsExactly(new Started("b", 10_000, 12_100));
    }

    @Test
    void aFireThatWaitedForAThreadIsClaimedAgainOnIt() {
        start(CRON, DEFAULTS);
        a.poolBusy = true;
        cluster.run(15_000);
        CompletableFuture<Void> thread =
                CompletableFuture.runAsync(() -> a.redeem(a.pool.remove()), work -> new Thread(work).start());
        Patience.eventually().until(() -> {
            a.dispatcher.step();
            return thread.isDone();
        });
        assertThat(cluster.instants()).containsExactly(10_000L);
        assertThat(a.pool).isEmpty();
    }

    @Test
    void waitingForAThreadDoesNotAgeAFire() {
        start(new IntervalTimetable(START + 1_000, Duration.ofHours(24), false), DEFAULTS);
        a.poolBusy = true;
        cluster.run(Duration.ofMinutes(11).toMillis());
        Ticket latest = a.task.ticket;
        Thread thread = new Thread(() -> a.redeem(latest));
        thread.start();
        Patience.eventually().until(() -> {
            a.dispatcher.step();
            return !thread.isAlive();
        });
        assertThat(cluster.instants()).containsExactly(1_000L);
    }

    @Test
    void aRateThatItsOwnRunOutlastsFiresWhenTheRunEnds() {
        start(
                new IntervalTimetable(START + 1_000, Duration.ofSeconds(60), false),
                new TaskOptions("", Duration.ofSeconds(3), false, false));
        a.duringNextRun = () -> cluster.run(75_000);
        cluster.run(80_000);
        assertThat(cluster.instants()).containsExactly(1_000L, 61_000L);
    }

    @Test
    void aPauseHoldsAtOnceSurvivesFailoverAndIsNotCaughtUp() {
        start(CRON, DEFAULTS);
        cluster.run(9_900);
        cluster.pauseUntil(START + 25_000);
        cluster.run(5_000);
        cluster.handOver(b);
        cluster.run(16_000);
        assertThat(cluster.instants()).containsExactly(30_000L);
    }

    @Test
    void aRequestedRunIgnoresThePauseAndLeavesTheSchedule() {
        start(CRON, DEFAULTS);
        cluster.run(1_000);
        cluster.edit(record -> record.withPausedUntil(START + 15_000).withRequested(cluster.now));
        cluster.run(20_000);
        assertThat(cluster.instants()).containsExactly(1_000L, 20_000L);
    }

    @Test
    void aStoreRestoredFromABackupRepeatsNothingOnTheSameLeader() {
        start(CRON, DEFAULTS);
        cluster.run(1_000);
        TaskRecord backup = cluster.record();
        cluster.run(10_000);
        cluster.edit(record -> backup);
        cluster.run(10_000);
        assertThat(cluster.instants()).containsExactly(10_000L, 20_000L);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void randomHandoversAndLostMessagesNeitherDoubleNorLoseAnInstant(long seed) {
        Random random = new Random(seed);
        List<Fault> faults = List.of(Fault.values());
        start(CRON, DEFAULTS);
        cluster.run(1_000);
        while (cluster.now < START + 1_000_000) {
            Node some = random.nextBoolean() ? a : b;
            switch (random.nextInt(4)) {
                case 0 -> cluster.handOver(some);
                case 1 -> cluster.elect(some);
                case 2 -> cluster.nextClaim = faults.get(random.nextInt(faults.size()));
                default -> cluster.deliverDelayed();
            }
            cluster.run(100L * random.nextInt(1, 10));
        }
        cluster.run(5_000);
        assertThat(cluster.instants())
                .isEqualTo(LongStream.rangeClosed(1, 100)
                        .map(n -> n * 10_000)
                        .boxed()
                        .toList());
    }

    private void start(Timetable timetable, TaskOptions options) {
        a = cluster.join("a", timetable, options);
        b = cluster.join("b", timetable, options);
        cluster.elect(a);
    }
}
