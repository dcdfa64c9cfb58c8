package io.clusterboost.scheduler.internal.fires;

import static io.clusterboost.scheduler.internal.fires.Simulation.START;
import static io.clusterboost.scheduler.internal.fires.Simulation.cron;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.scheduler.internal.fires.Simulation.Node;
import io.clusterboost.scheduler.internal.fires.Simulation.Started;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.stored.Recurrence;
import io.clusterboost.scheduler.internal.timetable.FireRules;
import io.clusterboost.scheduler.internal.timetable.OneShotTimetable;
import io.clusterboost.scheduler.internal.timetable.TaskOptions;
import io.clusterboost.scheduler.internal.timetable.TaskSpec;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nodes whose tasks differ, as during a deploy or between profiles. */
class UnequalNodesTest {

    private static final TaskSpec OLD = cron("old", "*/10 * * * * *");
    private static final TaskSpec EDITED = cron("old", "0/10 * * * * *");
    private static final TaskSpec ADDED = cron("added", "5/10 * * * * *");

    private final Simulation cluster = new Simulation();

    @Test
    void aDeployThatAddsATaskLosesNoFireAndLeadershipSettles() {
        Node first = cluster.candidate("old1", OLD);
        cluster.candidate("old2", OLD);
        cluster.elect(first);
        cluster.run(11_000);

        cluster.candidate("new", OLD, ADDED);
        cluster.run(20_000);

        assertThat(cluster.started)
                .containsExactly(
                        new Started("old1", 10_000, 10_000),
                        new Started("new", 15_000, 15_000),
                        new Started("new", 20_000, 20_000),
                        new Started("new", 25_000, 25_000),
                        new Started("new", 30_000, 30_000));
        assertThat(cluster.handovers).isEqualTo(2);
    }

    @Test
    void nodesWithNoTaskInCommonTakeTurns() {
        cluster.elect(cluster.candidate("web"));
        cluster.candidate("a", OLD);
        cluster.candidate("b", ADDED);
        cluster.run(34_000);

        assertThat(cluster.instants()).containsExactly(5_000L, 10_000L, 15_000L, 20_000L, 25_000L, 30_000L);
        assertThat(cluster.started).allMatch(fire -> fire.at() - fire.scheduled() < 1_500);
    }

    @Test
    void aChangedScheduleDoesNotFireBesideTheOldOne() {
        cluster.elect(cluster.candidate("old", OLD));
        cluster.candidate("new", cron("old", "5/10 * * * * *"));
        cluster.run(21_000);

        assertThat(cluster.instants()).containsExactly(10_000L, 20_000L);
        assertThat(cluster.handovers).isZero();
    }

    @Test
    void aRollbackDoesNotRepeatWhatTheEditedScheduleHasRun() {
        Node old = cluster.candidate("old", OLD);
        cluster.elect(old);
        cluster.run(11_000);
        cluster.handOver(cluster.candidate("new", EDITED));
        cluster.run(10_000);
        cluster.handOver(old);
        cluster.run(10_000);

        assertThat(cluster.instants()).containsExactly(10_000L, 20_000L, 30_000L);
    }

    @Test
    void releasesThatTakeTurnsRunNoInstantOfAnEditedScheduleTwice() {
        cluster.elect(cluster.candidate("old", OLD, cron("removed", "2/4 * * * * *")));
        cluster.candidate("new", cron("old", "*/5 * * * * *"), cron("added", "0/4 * * * * *"));
        cluster.run(62_000);

        assertThat(cluster.handovers).isGreaterThan(10);
        assertThat(cluster.fires)
                .doesNotHaveDuplicates()
                .contains("old@10000", "old@20000", "old@30000", "old@40000", "old@50000", "old@60000");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEditedScheduleCatchesUpWhatTheOldOneOwedUnlessThatWasPaused(boolean paused) {
        Node old = cluster.candidate("old", OLD);
        cluster.elect(old);
        cluster.run(19_000);
        cluster.edit(record -> record.withPausedUntil(paused ? START + 35_000 : 0));
        old.alive = false;
        cluster.run(3_000);
        cluster.handOver(cluster.candidate("new", EDITED));
        cluster.run(19_000);

        assertThat(cluster.instants())
                .isEqualTo(paused ? List.of(10_000L, 40_000L) : List.of(10_000L, 20_000L, 30_000L, 40_000L));
    }

    @ParameterizedTest
    @CsvSource({"60, 0", "400, 1"})
    void aHandoverWaitsAWhileForARunThatItWouldInterrupt(int seconds, int interruptions) {
        TaskOptions options = new TaskOptions("", Duration.ofMinutes(10), false, true);
        Node busy = cluster.candidate(
                "busy", TaskSpec.exclusive("long", new OneShotTimetable(START + 1_000, START), options));
        cluster.elect(busy);
        busy.duringNextRun = () -> {
            cluster.candidate("other", ADDED);
            cluster.run(seconds * 1_000L);
        };
        cluster.run(seconds * 1_000L + 20_000);

        assertThat(busy.interruptions).isEqualTo(interruptions);
        assertThat(cluster.handovers).isOne();
    }

    @Test
    void aLeaderBacksOffFromMakingWayForANodeThatIsNeverElected() {
        cluster.elect(cluster.candidate("leader", OLD));
        cluster.candidate("other", OLD, ADDED).electable = false;
        cluster.run(125_000);

        assertThat(cluster.handovers).isEqualTo(8);
        assertThat(cluster.instants()).hasSize(12);
    }

    @Test
    void aChangedScheduleWaitsForTheRunOfTheOldOne() {
        Node old = cluster.candidate("old", OLD);
        Node fresh = cluster.candidate("new", cron("old", "5/10 * * * * *"));
        cluster.elect(old);
        old.duringNextRun = () -> {
            cluster.handOver(fresh);
            cluster.run(20_000);
        };
        cluster.run(36_000);

        assertThat(cluster.started)
                .containsExactly(new Started("old", 10_000, 10_000), new Started("new", 35_000, 35_000));
    }

    @Test
    void aChangedScheduleDoesNotWaitForADeadNode() {
        Node old = cluster.candidate("old", OLD);
        Node fresh = cluster.candidate("new", cron("old", "5/10 * * * * *"));
        cluster.elect(old);
        old.duringNextRun = () -> old.alive = false;
        cluster.run(10_000);
        cluster.handOver(fresh);
        cluster.run(16_000);

        assertThat(cluster.instants()).contains(25_000L);
    }

    @Test
    void aLeaderStaysForANodeThatIsDeadOrNoCandidate() {
        Node leader = cluster.candidate("leader", OLD);
        Node dead = cluster.candidate("dead", OLD, ADDED);
        Node leaving = cluster.candidate("leaving", OLD, ADDED);
        cluster.run(1_000);
        dead.alive = false;
        leaving.dispatcher.offer().setCandidate(false);
        leaving.dispatcher.flush();
        cluster.elect(leader);
        cluster.run(20_000);

        assertThat(cluster.handovers).isZero();
        assertThat(cluster.offers()).containsExactly("leader");
    }

    @Test
    void aRecordThatIsLongUnusedIsDeletedOnlyOnceNoNodeHasItsTask() {
        Node worker = cluster.candidate("worker", OLD);
        cluster.edit(record -> record.startingAt(START).withPausedUntil(Timetable.NEVER));
        cluster.now += Duration.ofDays(91).toMillis();
        cluster.elect(cluster.candidate("other", ADDED));
        cluster.run(1_000);
        cluster.now += Duration.ofMinutes(6).toMillis();
        cluster.run(2_000);
        assertThat(cluster.record().isPlanned()).isTrue();

        worker.dispatcher.offer().setCandidate(false);
        cluster.run(2_000);
        cluster.now += Duration.ofMinutes(6).toMillis();
        cluster.run(2_000);
        assertThat(cluster.record()).isEqualTo(TaskRecord.NONE);
    }

    @Test
    void aStoredTaskMovesTheLeadershipOnlyOnceItIsOverdue() {
        Timetable once = Recurrence.once(Instant.ofEpochMilli(START + 8_000)).timetable();
        cluster.candidate(
                "worker", TaskSpec.exclusive("job", once, new TaskOptions("", Duration.ofMinutes(1), true, false)));
        cluster.edit(record -> FireRules.plan(once, record, START));
        cluster.elect(cluster.candidate("web"));
        cluster.run(10_000);
        assertThat(cluster.handovers).isZero();

        cluster.run(5_000);
        assertThat(cluster.instants()).isEqualTo(List.of(8_000L));
    }
}
