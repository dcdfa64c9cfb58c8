package io.clusterboost.metrics.internal.progress;

import io.clusterboost.jobs.internal.progress.StageFigures;
import io.clusterboost.jobs.internal.progress.StepFigures;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.batch.core.step.StepExecution;

/** Shows the stages and calls of parallel steps in Micrometer, for all jobs that run on this node. Thread-safe. */
public final class StageMeters {

    private static final double MILLIS_PER_SECOND = 1e3;
    private static final double MICROS_PER_SECOND = 1e6;

    /** Executions of one job share a gauge, which Micrometer ties to the first value that it is given. */
    private final Map<List<Object>, AtomicReference<Double>> gauges = new ConcurrentHashMap<>();

    /** The meters of one job execution. Not thread-safe. */
    final class OfJob {

        private final String job;
        private final MeterRegistry registry;
        private final Map<Long, Map<String, StageFigures>> seenByStep = new HashMap<>();

        OfJob(String job, MeterRegistry registry) {
            this.job = job;
            this.registry = registry;
        }

        void update(StepExecution step) {
            StepFigures figures = new StepFigures(step);
            Tags tags = Tags.of("job.name", job, "step", step.getStepName());
            boolean running = step.getStatus().isRunning();
            // A restart begins with the figures of the executions before it, which are counted already.
            boolean inherited = running && !seenByStep.containsKey(step.getId());
            Map<String, StageFigures> seen = seenByStep.computeIfAbsent(step.getId(), first -> new HashMap<>());
            Boolean fenced = figures.fenced();
            if (fenced != null) {
                gauge("clusterboost.step.fenced", tags).set(fenced ? 1.0 : 0.0);
            }
            for (StageFigures stored : figures.stages()) {
                StageFigures now = running && !inherited ? stored : stored.withNoneInFlight();
                StageFigures before =
                        seen.getOrDefault(now.name(), inherited ? now : StageFigures.ofTime(now.name(), 0));
                update(tags.and("stage", now.name()), before, now);
                seen.put(now.name(), now);
            }
        }

        private void update(Tags tags, StageFigures before, StageFigures now) {
            count("clusterboost.stage.seconds", tags, (double) (now.millis() - before.millis()) / MILLIS_PER_SECOND);
            if (now.calls()) {
                count("clusterboost.calls", tags, (double) (now.made() - before.made()));
                count("clusterboost.calls.retries", tags, (double) (now.retries() - before.retries()));
                gauge("clusterboost.calls.active", tags)
                        .accumulateAndGet((double) (now.inFlight() - before.inFlight()), Double::sum);
                gauge("clusterboost.calls.latency", tags.and("phi", "0.5"))
                        .set((double) now.medianMicros() / MICROS_PER_SECOND);
                gauge("clusterboost.calls.latency", tags.and("phi", "0.99"))
                        .set((double) now.p99Micros() / MICROS_PER_SECOND);
            }
        }

        private void count(String name, Tags tags, double more) {
            registry.counter(name, tags).increment(Math.max(0, more));
        }

        private AtomicReference<Double> gauge(String name, Tags tags) {
            return gauges.computeIfAbsent(List.of(name, tags), first -> {
                AtomicReference<Double> value = new AtomicReference<>(0.0);
                Gauge.builder(name, value::get).tags(tags).register(registry);
                return value;
            });
        }
    }
}
