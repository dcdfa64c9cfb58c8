package io.clusterboost.admin.dashboard;

import io.clusterboost.steps.StepRun;
import io.clusterboost.steps.StepRuns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.step.StepExecution;

/** Reads the progress of a parallel step. Apart from the controller, which works without batch-steps. */
final class ParallelProgress {

    private static final long RECENT_MILLIS = 15_000;

    Optional<Progress> of(StepExecution step) {
        return StepRuns.of(step).map(run -> describe(run, step));
    }

    private static Progress describe(StepRun run, StepExecution step) {
        boolean running = step.getStatus().isRunning();
        Map<String, String> totals = new TreeMap<>();
        run.totals().forEach((name, total) -> totals.put(name, total.toPlainString()));
        List<Progress.Rate> rates = rates(run.samples());
        long earlier = Math.max(0, run.rows() - step.getReadCount() - step.getReadSkipCount());
        Double pace = running ? paceAfter(earlier, run.samples()) : null;
        return new Progress(
                true,
                run.asOf(),
                run.rows(),
                earlier,
                run.rejects(),
                Double.isNaN(run.progress()) ? null : run.progress(),
                pace,
                pace == null ? null : millisLeft(run.rows(), run.progress(), pace),
                run.millis(),
                totals,
                rates,
                run.spans().stream()
                        .sorted(Comparator.comparingLong(StepRun.Span::start))
                        .map(span -> span(span, running))
                        .toList(),
                run.spansLeftOut(),
                new Progress.Limits(run.limits().rowsPerSecond(), run.limits().maxPartitions()));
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
    static @Nullable Double paceAfter(long earlierRows, List<StepRun.Sample> samples) {
        return lately(rates(
                samples.stream().filter(sample -> sample.rows() > earlierRows).toList()));
    }

    /** By the same rate that is shown beside it. */
    static @Nullable Long millisLeft(long rows, double fraction, double rowsPerSecond) {
        double millis = rows * (1 / fraction - 1) * 1000 / rowsPerSecond;
        return Double.isFinite(millis) ? Math.round(millis) : null;
    }

    /** The mean over the last seconds that were measured. */
    static @Nullable Double lately(List<Progress.Rate> rates) {
        if (rates.isEmpty()) {
            return null;
        }
        long since = rates.get(rates.size() - 1).end() - RECENT_MILLIS;
        double weighted = 0;
        long millis = 0;
        for (Progress.Rate rate : rates) {
            long within = Math.max(0, rate.end() - Math.max(since, rate.start()));
            weighted += rate.rowsPerSecond() * (double) within;
            millis += within;
        }
        return weighted / (double) millis;
    }

    /** A manager that was killed leaves its spans open. */
    static Progress.Span span(StepRun.Span span, boolean running) {
        StepRun.Ended ended = span.ended() == StepRun.Ended.RUNNING && !running ? StepRun.Ended.LOST : span.ended();
        return new Progress.Span(
                span.partition(),
                span.splitFrom() == 0 ? null : span.splitFrom(),
                span.node(),
                span.start(),
                span.end(),
                span.rows(),
                span.began().name(),
                ended.name());
    }
}
