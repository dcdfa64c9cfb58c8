package io.clusterboost.metrics.internal.report;

import io.clusterboost.jdbc.internal.batch.TimingLog;
import io.clusterboost.metrics.JobReport;
import io.clusterboost.metrics.StageReport;
import io.clusterboost.metrics.StepReport;
import io.clusterboost.metrics.Timings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lays a report out for the log, the same in every locale. */
public final class ReportText {

    private static final int WIDTH = 80;
    private static final int FIRST_OF_MANY = 3;
    private static final int PARTITIONS_LISTED = 12;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss", Locale.ROOT);

    private final JobReport report;
    private final StringJoiner lines = new StringJoiner(System.lineSeparator());

    public ReportText(JobReport report) {
        this.report = report;
    }

    public String render() {
        String rule = "=".repeat(WIDTH);
        lines.add(rule).add("BATCH JOB METRICS REPORT: " + report.jobName()).add(rule);
        totals();
        samples("Page", report.pages(), "--- PAGE METRICS ---");
        samples("Chunk", report.chunks(), "--- CHUNK METRICS (the reader reports no pages, so these are chunks) ---");
        averages();
        outcome();
        return lines.add(rule).toString();
    }

    private void totals() {
        LocalDateTime end = report.endTime();
        field("Start Time", TIME.format(report.startTime()));
        field("End Time", end == null ? "still running" : TIME.format(end));
        field(
                "Total Duration",
                report.durationMillis() + "ms (" + decimal(report.durationMillis() / 1000.0, 1) + " seconds)");
        field("Total Records", report.records());
        if (report.pages().count() > 0 || report.chunks().count() == 0) {
            field("Total Pages", report.pages().count());
        }
        if (report.chunks().count() > 0) {
            field("Total Chunks", report.chunks().count());
        }
    }

    private void samples(String unit, Timings timings, String heading) {
        if (timings.count() == 0) {
            return;
        }
        lines.add("").add(heading);
        boolean many = timings.count() > TimingLog.FIRST_KEPT;
        timings.first().stream()
                .limit(many ? FIRST_OF_MANY : TimingLog.FIRST_KEPT)
                .forEach(sample -> lines.add(unit + " " + describe(sample)));
        if (many) {
            timings.slowest().forEach(sample -> lines.add("Slowest: " + unit + " " + describe(sample)));
            lines.add("Percentiles: " + join(timings.percentileMicros(), micros -> decimal(micros / 1000.0, 2) + "ms"));
        }
    }

    private void averages() {
        lines.add("");
        average("Page", report.pages());
        average("Chunk", report.chunks());
        double perRecord = report.records() == 0 ? 0 : (double) report.durationMillis() / report.records();
        // At two decimals, any job above 200,000 records a second would show 0.00ms.
        lines.add("Average Time Per Record: " + decimal(perRecord, perRecord > 0 && perRecord < 0.1 ? 4 : 2) + "ms");
        lines.add("Throughput: " + decimal(report.recordsPerSecond(), 2) + " records/second");
    }

    private void average(String unit, Timings timings) {
        if (timings.count() > 0) {
            lines.add("Average " + unit + " Duration: " + decimal(timings.totalMicros() / 1000.0 / timings.count(), 2)
                    + "ms");
        }
    }

    private void outcome() {
        lines.add("");
        String status = report.status().name();
        field("Status", status.equals(report.exitCode()) ? status : status + " (" + report.exitCode() + ")");
        field("Written", report.written());
        field("Rejects", report.rejects());
        if (report.earlierRecords() > 0) {
            field("Resumed After", report.earlierRecords() + " records, which pages, rows and time include");
        }
        if (report.takeovers() > 0) {
            field("Takeovers", report.takeovers());
        }
        if (!report.rowsByNode().isEmpty()) {
            field("Rows Per Node", join(report.rowsByNode(), String::valueOf));
        }
        report.steps().forEach(this::step);
        report.bottleneck().ifPresent(bottleneck -> {
            long total = sum(report.millisByPhase());
            field("Time Spent", join(report.millisByPhase(), millis -> Math.round(100.0 * millis / total) + "%"));
            field("Bottleneck", bottleneck);
        });
    }

    private void step(StepReport step) {
        if (report.steps().size() > 1) {
            field(
                    "Step",
                    step.name() + " " + step.status() + ", " + step.records() + " records, " + step.durationMillis()
                            + "ms");
        }
        if (step.fenced() != null) {
            field("Fenced", step.fenced() ? "yes" : "no, so a failure may repeat writes");
        }
        step.stages().forEach(stage -> field("Stage " + stage.name(), stage.millis() + "ms" + describe(stage.calls())));
        if (!step.totals().isEmpty()) {
            field("Totals", join(step.totals(), BigDecimal::toPlainString));
        }
        step.notes().forEach(this::field);
        Map<String, Long> partitions = step.rowsByPartition();
        if (partitions.size() > PARTITIONS_LISTED) {
            // A parallel step keeps the figures of its largest partitions only.
            boolean all = sum(partitions) >= sum(step.rowsByNode());
            String range = Collections.min(partitions.values()) + " to " + Collections.max(partitions.values());
            field(
                    "Rows Per Partition",
                    range + (all ? " in " : " in the largest ") + partitions.size() + " partitions");
        } else if (!partitions.isEmpty()) {
            field("Rows Per Partition", join(partitions, String::valueOf));
        }
    }

    private void field(String label, Object value) {
        lines.add(String.format("%-20s %s", label + ":", value));
    }

    private static String describe(Timings.Sample sample) {
        return sample.number() + ": " + sample.records() + " records, " + Math.round(sample.micros() / 1000.0) + "ms";
    }

    private static String describe(StageReport.@Nullable Calls calls) {
        return calls == null
                ? ""
                : " in " + calls.made() + " calls, p50=" + decimal(calls.medianMicros() / 1000.0, 1) + "ms, p99="
                        + decimal(calls.p99Micros() / 1000.0, 1) + "ms, " + calls.retries() + " retries, "
                        + calls.inFlight() + " in flight";
    }

    private static long sum(Map<String, Long> values) {
        return values.values().stream().mapToLong(Long::longValue).sum();
    }

    private static <V> String join(Map<String, V> values, Function<V, String> format) {
        return values.entrySet().stream()
                .map(value -> value.getKey() + "=" + format.apply(value.getValue()))
                .collect(Collectors.joining(", "));
    }

    private static String decimal(double value, int places) {
        return BigDecimal.valueOf(value).setScale(places, RoundingMode.HALF_UP).toPlainString();
    }
}
