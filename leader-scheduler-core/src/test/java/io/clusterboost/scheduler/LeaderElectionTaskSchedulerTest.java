package io.clusterboost.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.scheduling.support.CronTrigger;

/** With an election of the application's own, which brings no store. */
class LeaderElectionTaskSchedulerTest {

    static final class Switch implements LeaderElection {

        volatile OptionalLong term = OptionalLong.empty();

        @Override
        public String getNodeName() {
            return "only";
        }

        @Override
        public OptionalLong getTerm() {
            return term;
        }

        @Override
        public void relinquishLeadership() {
            term = OptionalLong.empty();
        }

        @Override
        public Map<String, Boolean> getParticipants() {
            return Map.of("only", isLeader());
        }
    }

    private final Fires fires = new Fires();
    private final Switch election = new Switch();
    private final List<Throwable> errors = new CopyOnWriteArrayList<>();

    @AutoClose("destroy")
    private final ThreadPoolTaskScheduler threads = new ThreadPoolTaskScheduler();

    @AutoClose("destroy")
    private final LeaderElectionTaskScheduler scheduler = new LeaderElectionTaskScheduler(election, threads);

    @BeforeEach
    void startThreads() {
        threads.setErrorHandler(errors::add);
        threads.initialize();
    }

    @Test
    void refusesADuplicateNameUntilTheFirstIsCancelled() {
        NamedTask task = new NamedTask("report", () -> {});
        ScheduledFuture<?> first = scheduler.schedule(task, new CronTrigger("@daily"));
        assertThatIllegalStateException()
                .isThrownBy(() ->
                        scheduler.schedule(task, new CronTrigger("@daily")).isDone())
                .withMessageContaining("report [cron 0 0 0 * * *]");
        first.cancel(false);
        assertThat(scheduler.schedule(task, new CronTrigger("@daily")).isDone()).isFalse();
    }

    @Test
    void aCronFollowsTheStoresClockThoughTheNodesIsAnHourBehind() {
        threads.setClock(Clock.offset(Clock.systemUTC(), Duration.ofHours(-1)));
        Instant start = Instant.now().minusSeconds(1);
        election.term = OptionalLong.of(1);
        var unused = scheduler.schedule(new NamedTask("cron", () -> fires.add("cron")), new CronTrigger("* * * * * *"));
        fires.awaitMore("cron", 1);
        assertThat(fires.instants("cron").get(0)).isBetween(start, Instant.now());
    }

    @Test
    void gatesALambdaByLeadership() {
        var unused = scheduler.scheduleAtFixedRate(() -> fires.add("lambda"), Duration.ofMillis(5));
        var unusedToo = threads.scheduleAtFixedRate(() -> fires.add("ungated"), Duration.ofMillis(5));
        fires.awaitMore("ungated", 3);
        assertThat(fires.of("lambda")).isEmpty();
        election.term = OptionalLong.of(1);
        fires.awaitMore("lambda", 1);
    }

    @Test
    void aFailureReachesTheErrorHandlerIsRecordedAndStopsNothing() {
        election.term = OptionalLong.of(1);
        var unused = scheduler.scheduleWithFixedDelay(
                new NamedTask("bad", () -> Integer.parseInt("x")), Duration.ofMillis(10));
        Patience.eventually().until(() -> errors.size() > 1);
        scheduler.pause("bad");
        Patience.eventually().until(() -> scheduler.getTasks().get(0).lastFire().outcome() == Outcome.FAILED);
    }

    @Test
    void aOneShotMayScheduleItsOwnSuccessorThoughItsNodesClockIsBehind() {
        threads.setClock(Clock.offset(Clock.systemUTC(), Duration.ofHours(-1)));
        election.term = OptionalLong.of(1);
        scheduleAgainAndAgain();
        fires.awaitMore("again", 3);
    }

    @Test
    void aLaterPauseReplacesATimedOneAndATimedOneEnds() {
        scheduler.pause(Duration.ofMillis(1));
        scheduler.pause();
        Patience.eventually().during(Duration.ofMillis(50)).until(scheduler::isPaused);
        scheduler.pause(Duration.ofMillis(1));
        Patience.eventually().until(() -> !scheduler.isPaused());
        assertThatIllegalArgumentException().isThrownBy(() -> scheduler.pause(Duration.ZERO));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scheduler.runNow("nobody"))
                .withMessageContaining("'nobody'");
    }

    private void scheduleAgainAndAgain() {
        Runnable task = () -> {
            fires.add("again");
            scheduleAgainAndAgain();
        };
        var unused =
                scheduler.schedule(new NamedTask("again", task), Instant.now().plusMillis(5));
    }
}
