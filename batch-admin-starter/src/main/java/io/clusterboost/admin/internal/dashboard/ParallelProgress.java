package io.clusterboost.admin.internal.dashboard;

import io.clusterboost.jobs.internal.progress.Pace;
import io.clusterboost.jobs.internal.progress.StepFigures;
import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.StepRun;
import io.clusterboost.steps.StepRuns;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.batch.core.step.StepExecution;

/** Reads the progress of a parallel step. Apart from the controller, which works without batch-steps. */
final class ParallelProgress {

    /** A manager saves the figures about twice a second. */
    private static final long SILENCE_MILLIS = 5000;

    Optional<Progress> of(StepExecution step) {
        return StepRuns.of(step).map(run -> describe(run, step));
    }

    private static Progress describe(StepRun run, StepExecution step) {
        boolean running = step.getStatus().isRunning();
        Map<String, String> totals = new TreeMap<>();
        run.totals().forEach((name, total) -> totals.put(name, total.toPlainString()));
        List<Progress.Rate> rates = rates(run.samples());
        long earlier = Math.max(0, run.rows() - step.getReadCount() - step.getReadSkipCount());
        Pace pace = paceAfter(earlier, running ? run.samples() : List.of(), run.progress() / (double) run.rows());
        long now = System.currentTimeMillis();
        boolean silent = running && run.asOf() > 0 && now - run.asOf() > SILENCE_MILLIS;
        if (silent) {
            pace.add(now, run.rows(), run.progress());
        }
        Duration left = silent ? null : pace.timeLeft();
        NavigableMap<Long, String> managers = new StepFigures(step).managers();
        return new Progress(
                true,
                run.asOf(),
                run.rows(),
                earlier,
                run.rejects(),
                Double.isNaN(run.progress()) ? null : run.progress(),
                pace.rowsPerSecond(),
                left == null ? null : left.toMillis(),
                new StepFigures(step)
                        .snapshotTaken()
                        .map(taken -> Math.max(0, run.asOf() - taken.toEpochMilli()))
                        .orElse(null),
                run.millis(),
                run.stages().stream().map(stage -> stage(stage, running)).toList(),
                ParallelStep.hasBegun(step) ? run.fenced() : null,
                run.notes(),
                totals,
                rates,
                run.spans().stream()
                        .sorted(Comparator.comparingLong(StepRun.Span::start))
                        .map(span -> span(span, ending(span, run.spans(), managers, running, silent)))
                        .toList(),
                run.spansLeftOut(),
                List.copyOf(managers.values()),
                new Progress.Limits(
                        run.limits().rowsPerSecond(),
                        run.limits().maxPartitions(),
                        run.limits().maxCalls(),
                        run.limits().callsPerSecond()));
    }

    /** A manager that was killed leaves its calls in flight. */
    private static Progress.Stage stage(StepRun.Stage stage, boolean running) {
        StepRun.Calls calls = stage.calls();
        return new Progress.Stage(
                stage.name(),
                stage.millis(),
                calls == null
                        ? null
                        : new Progress.Calls(
                                running ? calls.inFlight() : 0,
                                calls.made(),
                                calls.retries(),
                                calls.medianMicros(),
                                calls.p99Micros()));
    }

    /** A sample from a new manager whose clock is behind may not be later than the one before it. */
    static List<Progress.Rate> rates(List<StepRun.Sample> samples) {
        List<Progress.Rate> rates = new ArrayList<>();
        StepRun.Sample before = null;
        for (StepRun.Sample sample : samples) {
            if (before != null && sample.at() <= before.at()) {
                continue;
            }
            if (before != null) {
                double perSecond = (sample.rows() - before.rows()) * 1000.0 / (sample.at() - before.at());
                rates.add(new Progress.Rate(before.at(), sample.at(), perSecond));
            }
            before = sample;
        }
        return rates;
    }

    /** Leaves out the executions before this one, and the break after them. */
    static Pace paceAfter(long earlierRows, List<StepRun.Sample> samples, double partPerRow) {
        Pace pace = new Pace();
        samples.stream()
                .filter(sample -> sample.rows() > earlierRows)
                .forEach(sample -> pace.add(sample.at(), sample.rows(), (double) sample.rows() * partPerRow));
        return pace;
    }

    /** A manager that was killed leaves all spans open, also those of the nodes that live on. */
    static String ending(
            StepRun.Span span,
            List<StepRun.Span> all,
            NavigableMap<Long, String> managers,
            boolean running,
            boolean silent) {
        boolean open = span.ended() == StepRun.Ended.RUNNING;
        if (open && running) {
            return silent ? "SILENT" : "RUNNING";
        }
        if (!open && span.ended() != StepRun.Ended.LOST) {
            return span.ended().name();
        }
        boolean takenOver = all.stream()
                .filter(next -> next.partition() == span.partition() && next.start() > span.start())
                .min(Comparator.comparingLong(StepRun.Span::start))
                .filter(next -> next.began() == StepRun.Began.TAKEOVER)
                .isPresent();
        boolean withManager = open || (!takenOver && managers.higherKey(span.end()) != null);
        Map.Entry<Long, String> manager = managers.floorEntry(span.end());
        return withManager && manager != null && !manager.getValue().equals(span.node()) ? "INTERRUPTED" : "LOST";
    }

    private static Progress.Span span(StepRun.Span span, String ended) {
        return new Progress.Span(
                span.partition(),
                span.splitFrom() == 0 ? null : span.splitFrom(),
                span.node(),
                span.start(),
                span.end(),
                span.rows(),
                span.began().name(),
                ended);
    }
}
