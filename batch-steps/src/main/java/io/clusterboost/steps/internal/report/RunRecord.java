package io.clusterboost.steps.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.jobs.internal.progress.StageFigures;
import io.clusterboost.jobs.internal.progress.StepFigures;
import io.clusterboost.steps.Limits;
import io.clusterboost.steps.StepRun;
import io.clusterboost.steps.StepRun.Sample;
import io.clusterboost.steps.StepRun.Span;
import io.clusterboost.steps.internal.partition.LimitsText;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.util.StringUtils;

/** Keeps a {@link StepRun} in the step's execution context, in plain types that any serializer and node can read. */
public record RunRecord(ExecutionContext context) {

    static final String REJECTS = "clusterboost.rejects";

    private static final String SAMPLES = "clusterboost.samples";
    private static final String SPANS = "clusterboost.spans";
    private static final String SPANS_LEFT_OUT = "clusterboost.spansLeftOut";
    private static final String LIMITS = "clusterboost.limits";
    private static final int MOST_SAMPLES = 120;

    public StepRun read() {

        List<Sample> samples = samples();
        Sample last = samples.isEmpty() ? new Sample(0, 0) : samples.get(samples.size() - 1);
        return new StepRun(
                last.at(),
                context.getDouble(StepFigures.PROGRESS, Double.NaN),
                last.rows(),
                context.getLong(REJECTS, 0),
                samples,
                map(StepFigures.TIME, Long::valueOf),
                StageFigures.decode(context.get(StepFigures.STAGES)).stream()
                        .map(RunRecord::stageOf)
                        .toList(),
                Boolean.TRUE.equals(context.get(StepFigures.FENCED)),
                map(StepFigures.NOTES, String::valueOf),
                map(StepFigures.TOTALS, BigDecimal::new),
                spans(),
                context.getLong(SPANS_LEFT_OUT, 0),
                LimitsText.decode(context.getString(LIMITS, "")));
    }

    private static StepRun.Stage stageOf(StageFigures stage) {
        return new StepRun.Stage(
                stage.name(),
                stage.millis(),
                stage.calls()
                        ? new StepRun.Calls(
                                stage.inFlight(),
                                stage.made(),
                                stage.retries(),
                                stage.medianMicros(),
                                stage.p99Micros())
                        : null);
    }

    /** Gives the report a line under this label, or with no text takes it away. */
    public void note(String label, String text) {
        Map<String, String> notes = map(StepFigures.NOTES, String::valueOf);
        notes.put(label, text);
        notes.values().remove("");
        context.put(StepFigures.NOTES, notes.isEmpty() ? null : notes);
    }

    void put(Limits limits) {
        context.putString(LIMITS, LimitsText.encode(limits));
    }

    void put(Timeline timeline) {
        context.putLong(SPANS_LEFT_OUT, timeline.leftOut());
        putLines(
                SPANS,
                timeline.spans().stream()
                        .map(span -> List.of(
                                span.partition(),
                                span.splitFrom(),
                                URLEncoder.encode(span.node(), UTF_8),
                                span.start(),
                                span.end(),
                                span.rows(),
                                span.began(),
                                span.ended())));
    }

    /** The newest sample always stands last. The one that it replaces stays if it keeps the gaps about even. */
    void add(Sample newest) {
        List<Sample> samples = new ArrayList<>(samples());
        int size = samples.size();
        if (size > 2) {
            long gap = samples.get(size - 1).at() - samples.get(size - 2).at();
            if (gap * (MOST_SAMPLES - 2) < newest.at() - samples.get(0).at()) {
                samples.remove(size - 1);
            }
        }
        if (samples.size() == MOST_SAMPLES) {
            samples.remove(IntStream.range(1, MOST_SAMPLES - 1)
                    .boxed()
                    .min(Comparator.comparingLong(
                            at -> samples.get(at + 1).at() - samples.get(at - 1).at()))
                    .orElseThrow()
                    .intValue());
        }
        samples.add(newest);
        putLines(SAMPLES, samples.stream().map(sample -> List.of(sample.at(), sample.rows())));
    }

    List<Span> spans() {
        return lines(SPANS)
                .map(values -> new Span(
                        Integer.parseInt(values[0]),
                        Integer.parseInt(values[1]),
                        URLDecoder.decode(values[2], UTF_8),
                        Long.parseLong(values[3]),
                        Long.parseLong(values[4]),
                        Long.parseLong(values[5]),
                        StepRun.Began.valueOf(values[6]),
                        StepRun.Ended.valueOf(values[7])))
                .toList();
    }

    private List<Sample> samples() {
        return lines(SAMPLES)
                .map(values -> new Sample(Long.parseLong(values[0]), Long.parseLong(values[1])))
                .toList();
    }

    private void putLines(String key, Stream<List<?>> lines) {
        context.putString(
                key,
                lines.map(values -> StringUtils.collectionToDelimitedString(values, " "))
                        .collect(Collectors.joining("\n")));
    }

    private Stream<String[]> lines(String key) {
        return context.getString(key, "").lines().map(line -> line.split(" ", -1));
    }

    private <V> Map<String, V> map(String key, Function<String, V> parser) {
        Map<String, V> values = new LinkedHashMap<>();
        if (context.get(key) instanceof Map<?, ?> stored) {
            stored.forEach((name, value) -> values.put(name.toString(), parser.apply(value.toString())));
        }
        return values;
    }
}
