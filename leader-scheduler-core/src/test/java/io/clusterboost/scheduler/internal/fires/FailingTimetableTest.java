package io.clusterboost.scheduler.internal.fires;

import static io.clusterboost.scheduler.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.scheduler.internal.fires.Simulation.Node;
import io.clusterboost.scheduler.internal.timetable.TaskSpec;
import io.clusterboost.scheduler.internal.timetable.TriggerTimetable;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.springframework.scheduling.Trigger;

/** No task can stop another. */
class FailingTimetableTest {

    private final Simulation cluster = new Simulation();
    private final CompletableFuture<Void> mended = new CompletableFuture<>();

    @Test
    void aTriggerThatThrowsFailsItsOwnTaskAloneUntilItWorksAgain() {
        Node node = leadWith(() -> {
            if (!mended.isDone()) {
                throw new StackOverflowError();
            }
        });

        cluster.run(20_000);
        assertThat(cluster.fires).containsExactly("good@10000", "good@20000");
        assertThat(node.task.failure).isEqualTo("threw java.lang.StackOverflowError");

        mended.complete(null);
        cluster.run(20_000);
        assertThat(cluster.fires).anyMatch(fire -> fire.startsWith("bad@"));
        assertThat(node.task.failure).isNull();
    }

    @Test
    void aTriggerThatDoesNotReturnHoldsUpItsOwnTaskAloneAndItsLateAnswerCounts() {
        cluster.timetables = new TimetableCalls(() -> cluster.now, Duration.ZERO, () -> {});
        Node node = leadWith(mended::join);

        cluster.run(20_000);
        assertThat(cluster.fires).containsExactly("good@10000", "good@20000");
        assertThat(node.task.failure).isEqualTo("does not answer");

        mended.complete(null);
        eventually().until(() -> {
            node.work();
            return cluster.fires.stream().anyMatch(fire -> fire.startsWith("bad@"));
        });
    }

    private Node leadWith(Runnable whenAsked) {
        Trigger trigger = past -> {
            whenAsked.run();
            return past.getClock().instant().plusSeconds(3);
        };
        Node node = cluster.candidate(
                "a",
                Simulation.cron("good", "*/10 * * * * *"),
                TaskSpec.exclusive("bad", TriggerTimetable.of(trigger, Clock.systemUTC(), ""), Simulation.DEFAULTS));
        cluster.elect(node);
        return node;
    }
}
