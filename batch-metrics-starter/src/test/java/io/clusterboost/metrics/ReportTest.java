package io.clusterboost.metrics;

import static io.clusterboost.metrics.Executions.job;
import static io.clusterboost.metrics.Executions.pagesOfTen;
import static io.clusterboost.metrics.Executions.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.clusterboost.jobs.internal.progress.StageFigures;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.repository.support.ResourcelessJobRepository;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ReportTest {

    private final BatchMetricsService service = new BatchMetricsService(new ResourcelessJobRepository());

    @ParameterizedTest
    @ValueSource(strings = {"en-US", "de-DE", "ar-EG", "th-TH-u-nu-thai"})
    void hasTheSameTextInEveryLocale(String locale) {
        JobExecution job = job("pagingJob");
        step(job, "read", 20, Map.of("clusterboost.pages", pagesOfTen(LongStream.of(900, 1100))));
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(locale));
        try {
            assertThat(service.getReport(job).toText()).isEqualToNormalizingNewlines("""
                ================================================================================
                BATCH JOB METRICS REPORT: pagingJob
                ================================================================================
                Start Time:          2027-01-05T09:00:00
                End Time:            2027-01-05T09:00:02
                Total Duration:      2000ms (2.0 seconds)
                Total Records:       20
                Total Pages:         2

                --- PAGE METRICS ---
                Page 1: 10 records, 900ms
                Page 2: 10 records, 1100ms

                Average Page Duration: 1000.00ms
                Average Time Per Record: 100.00ms
                Throughput: 10.00 records/second

                Status:              COMPLETED
                Written:             20
                Rejects:             0
                ================================================================================""");
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void listsTwentyPagesAndSumsUpMore() {
        assertThat(textOfPages(20)).contains("Page 20: 10 records, 20ms").doesNotContain("Slowest");
        assertThat(textOfPages(21))
                .contains("Page 3: ", "Slowest: Page 21: 10 records, 21ms", "p50=11.00ms, p95=20.00ms, p99=21.00ms")
                .doesNotContain("Page 4: ");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void percentilesHoldAcrossStepsInConstantMemory(long seed) {
        long[] millis = new Random(seed)
                .doubles(30_000)
                .mapToLong(x -> (long) Math.exp(x * 12) + 1)
                .toArray();
        JobExecution job = job("big");
        Arrays.sort(millis);
        for (int from = 0; from < millis.length; from += 10_000) {
            Map<String, Object> pages = pagesOfTen(Arrays.stream(millis, from, from + 10_000));
            assertThat((List<?>) pages.get("histogram")).hasSizeLessThan(300);
            step(job, "step" + from, 100_000, Map.of("clusterboost.pages", pages));
        }

        Timings pages = service.getReport(job).pages();

        assertThat(pages.count()).isEqualTo(30_000);
        assertThat(pages.slowest().get(0).micros()).isEqualTo(millis[29_999] * 1000);
        for (int percent : List.of(50, 95, 99)) {
            assertThat(pages.percentileMicros().get("p" + percent))
                    .isCloseTo(millis[300 * percent - 1] * 1000, withinPercentage(10));
        }
    }

    @Test
    void showsNodesPartitionsAndTheBottleneckOfAResumedParallelStep() {
        JobReport report = resumedParallelStep();

        assertThat(report.toText())
                .contains(
                        "Total Records:       60",
                        "Rejects:             2",
                        "Resumed After:       38 records",
                        "Takeovers:           1",
                        "Rows Per Node:       a=70, b=30",
                        "Rows Per Partition:  2=45, 10=55",
                        "Time Spent:          read=20%, process=0%, write=70%, commit=10%",
                        "Bottleneck:          write");
    }

    @ParameterizedTest
    @CsvSource({"91, 1 to 13 in 13 partitions", "92, 1 to 13 in the largest 13 partitions"})
    void sumsUpManyPartitions(long rows, String summary) {
        JobExecution job = job("wide");
        Map<String, Long> partitions =
                LongStream.rangeClosed(1, 13).boxed().collect(Collectors.toMap(String::valueOf, n -> n));
        step(job, "load", rows, Map.of("clusterboost.nodes", Map.of("a", rows), "clusterboost.partitions", partitions));

        assertThat(service.getReport(job).toText()).contains("Rows Per Partition:  " + summary);
    }

    @Test
    void showsAStepsTotalsWithAllTheirDigits() {
        JobExecution job = job("billing");
        step(job, "bill", 2, Map.of("clusterboost.totals", Map.of("billed", "12345678901234567.80")));

        assertThat(service.getReport(job).toText()).contains("Totals:              billed=12345678901234567.80");
        assertThat(service.getReport(job).toJson()).contains("12345678901234567.80");
    }

    @Test
    void showsStagesCallsAndTheFence() {
        JobExecution job = job("scoring");
        List<StageFigures> stages = List.of(
                StageFigures.ofTime("process", 12), new StageFigures("call", 6000, true, 0, 100, 3, 50_000, 990_000));
        step(
                job,
                "score",
                97,
                Map.of(
                        "clusterboost.stages", StageFigures.encode(stages),
                        "clusterboost.fenced", false,
                        "clusterboost.time", Map.of("write", 10, "call", 90)));

        assertThat(service.getReport(job).toText())
                .contains(
                        "Fenced:              no, so a failure may repeat writes",
                        "Stage process:       12ms",
                        "Stage call:          6000ms in 100 calls, p50=50.0ms, p99=990.0ms, 3 retries, 0 in flight",
                        "Bottleneck:          call");
    }

    @Test
    void isAlsoJson() {
        JsonNode json = JsonMapper.shared().readTree(resumedParallelStep().toJson());

        assertThat(json.at("/jobName").asString()).isEqualTo("lo\"ad");
        assertThat(json.at("/startTime").asString()).isEqualTo("2027-01-05T09:00:00");
        assertThat(json.at("/recordsPerSecond").asDouble()).isEqualTo(30);
        assertThat(json.at("/bottleneck").asString()).isEqualTo("write");
        assertThat(json.at("/rowsByNode/a").asLong()).isEqualTo(70);
        assertThat(json.at("/steps/0/rowsByPartition/10").asLong()).isEqualTo(55);
    }

    @Test
    void aJobThatReadNothingDividesByNothing() {
        assertThat(service.getReport(job("idle")).toText())
                .contains("Total Pages:         0", "Per Record: 0.00ms", "Throughput: 0.00 records/second");
    }

    private JobReport resumedParallelStep() {
        JobExecution job = job("lo\"ad");
        step(
                        job,
                        "load",
                        60,
                        Map.of(
                                "clusterboost.nodes", Map.of("b", 30L, "a", 70),
                                "clusterboost.partitions", Map.of("10", 55L, "2", 45L),
                                "clusterboost.time", Map.of("read", 200L, "process", 0L, "write", 700L, "commit", 100L),
                                "clusterboost.takeovers", 1L))
                .setReadSkipCount(2);
        return service.getReport(job);
    }

    private String textOfPages(int count) {
        JobExecution job = job("many");
        step(job, "read", count * 10L, Map.of("clusterboost.pages", pagesOfTen(LongStream.rangeClosed(1, count))));
        return service.getReport(job).toText();
    }
}
