package io.clusterboost.admin.internal.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.admin.internal.dashboard.Progress.Rate;
import io.clusterboost.jobs.internal.progress.Pace;
import io.clusterboost.jobs.internal.progress.StepFigures;
import io.clusterboost.steps.StepRun.Began;
import io.clusterboost.steps.StepRun.Ended;
import io.clusterboost.steps.StepRun.Sample;
import io.clusterboost.steps.StepRun.Span;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.step.StepExecution;

class ParallelProgressTest {

    @Test
    void aRateLiesBetweenTwoSamples() {
        assertThat(ParallelProgress.rates(List.of(new Sample(1000, 0), new Sample(1500, 100), new Sample(3500, 100))))
                .containsExactly(new Rate(1000, 1500, 200), new Rate(1500, 3500, 0));
    }

    @Test
    void aClockThatIsBehindGivesNoNegativeOrEndlessRate() {
        List<Sample> samples =
                List.of(new Sample(5000, 0), new Sample(4000, 50), new Sample(5000, 70), new Sample(6000, 90));

        assertThat(ParallelProgress.rates(samples)).containsExactly(new Rate(5000, 6000, 90));
    }

    @Test
    void aSnapshotsAgeIsAsOfTheLastFigures() {
        StepExecution step =
                new StepExecution(1, "export", new JobExecution(1, new JobInstance(1, "job"), new JobParameters()));
        step.getExecutionContext().put("clusterboost.run", "run");
        step.getExecutionContext().put("clusterboost.samples", "5000 10");
        step.getExecutionContext().put(StepFigures.SNAPSHOT, 2000L);

        assertThat(new ParallelProgress().of(step).orElseThrow().snapshotAgeMillis())
                .isEqualTo(3000);
    }

    @Test
    void nothingRunsInAnExecutionThatHasEnded() {
        Span open = new Span(1, 0, "node1", 1000, 2000, 10, Began.FIRST, Ended.RUNNING);

        assertThat(ParallelProgress.ending(open, List.of(open), new TreeMap<>(), true, false))
                .isEqualTo("RUNNING");
        assertThat(ParallelProgress.ending(open, List.of(open), new TreeMap<>(), true, true))
                .isEqualTo("SILENT");
        assertThat(ParallelProgress.ending(open, List.of(open), new TreeMap<>(), false, false))
                .isEqualTo("LOST");
    }

    @Test
    void aLostManagerInterruptsTheOtherNodes() {
        List<Span> spans = List.of(
                new Span(1, 0, "node1", 1000, 2000, 10, Began.FIRST, Ended.LOST),
                new Span(2, 0, "node2", 1000, 2000, 10, Began.FIRST, Ended.LOST),
                new Span(3, 0, "node3", 1000, 1500, 10, Began.FIRST, Ended.LOST),
                new Span(3, 0, "node2", 1600, 2000, 10, Began.TAKEOVER, Ended.LOST));
        TreeMap<Long, String> managers = new TreeMap<>(Map.of(900L, "node1", 3000L, "node2"));

        assertThat(spans)
                .map(span -> ParallelProgress.ending(span, spans, managers, true, false))
                .containsExactly("LOST", "INTERRUPTED", "LOST", "INTERRUPTED");
    }

    @Test
    void thePaceAndTheTimeLeftAreThoseOfThisExecution() {
        List<Sample> samples = List.of(
                new Sample(0, 0),
                new Sample(1000, 9000),
                new Sample(5000, 9000),
                new Sample(6000, 9500),
                new Sample(7000, 10_000));

        Pace pace = ParallelProgress.paceAfter(9000, samples, 0.25 / 10_000);

        assertThat(pace.rowsPerSecond()).isEqualTo(500);
        assertThat(pace.timeLeft()).hasSeconds(60);
    }
}
