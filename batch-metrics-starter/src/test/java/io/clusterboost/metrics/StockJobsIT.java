package io.clusterboost.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import brave.Tracing;
import brave.handler.MutableSpan;
import brave.handler.SpanHandler;
import brave.propagation.TraceContext;
import io.clusterboost.metrics.internal.timing.ProbeInstaller;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationPredicate;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.tracing.brave.bridge.BraveCurrentTraceContext;
import io.micrometer.tracing.brave.bridge.BraveTracer;
import io.micrometer.tracing.handler.DefaultTracingObservationHandler;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.configuration.annotation.JobScope;
import org.springframework.batch.core.configuration.annotation.StepScope;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.partition.support.SimplePartitioner;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.ChunkOrientedStepBuilder;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.support.ListItemReader;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.batch.autoconfigure.BatchAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.EventListener;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.util.Assert;

/** Stock jobs on a real job repository, none of which registers a listener. */
@ExtendWith(OutputCaptureExtension.class)
class StockJobsIT {

    @AutoClose
    private static ConfigurableApplicationContext context;

    private final JobRepository repository = context.getBean(JobRepository.class);
    private final BatchMetricsService metrics = context.getBean(BatchMetricsService.class);

    @BeforeAll
    static void start() {
        context = new SpringApplicationBuilder(Jobs.class)
                .run(
                        "--spring.batch.job.enabled=false",
                        "--batch.metrics.progress=log",
                        "--batch.metrics.progress-interval=1ms");
    }

    @Test
    void reportsChunksAndSaysSo(CapturedOutput output) throws Exception {
        JobReport report = run("plain", chunksOfTen(repository, "step", 25).build());

        assertThat(report.chunks().first()).extracting(Timings.Sample::records).containsExactly(10L, 10L, 5L);
        assertThat(output)
                .containsOnlyOnce("BATCH JOB METRICS REPORT: plain")
                .contains("Total Chunks:        3", "reports no pages", "Chunk 3: 5 records")
                .doesNotContain("Total Pages");
        assertThat(context.getBean(Jobs.class).published).contains(report);
    }

    @Test
    void theRepositoryGivesTheSameFiguresLater() throws Exception {
        JobReport report = run("stored", chunksOfTen(repository, "step", 25).build());

        JobReport stored = metrics.getReport(report.executionId()).orElseThrow();

        assertThat(stored.chunks()).isEqualTo(report.chunks());
        assertThat(stored.millisByPhase()).isEqualTo(report.millisByPhase());
        assertThat(stored.records()).isEqualTo(25);
        assertThat(metrics.getReport(Long.MAX_VALUE)).isEmpty();
    }

    @Test
    void showsProgressAndNamesTheSlowPhase(CapturedOutput output) throws Exception {
        Step step = chunksOfTen(repository, "step", 20)
                .processor(item -> {
                    if (item == 15) {
                        await().pollDelay(Duration.ofMillis(300))
                                .until(() -> output.getAll().contains("slow/step: 10 records"));
                    }
                    return item;
                })
                .build();

        assertThat(run("slow", step).millisByPhase().get("process")).isGreaterThanOrEqualTo(300);
    }

    @Test
    void countsAStepWithThreads() throws Exception {
        JobReport report = run(
                "threads",
                chunksOfTen(repository, "step", 25)
                        .taskExecutor(new SimpleAsyncTaskExecutor())
                        .build());

        assertThat(report.chunks().first()).extracting(Timings.Sample::records).containsExactly(10L, 10L, 5L);
        assertThat(report.bottleneck()).isEmpty();
    }

    @Test
    @SuppressWarnings("removal")
    void countsAStepOfTheOlderBuilder() throws Exception {
        Step step = new StepBuilder("step", repository)
                .<Integer, Integer>chunk(10, context.getBean(PlatformTransactionManager.class))
                .reader(numbers(25))
                .writer(chunk -> {})
                .build();

        assertThat(run("older", step).chunks().first())
                .extracting(Timings.Sample::records)
                .containsExactly(10L, 10L, 5L);
    }

    @Test
    void countsEachRowOfAPartitionedStepOnce() throws Exception {
        JobReport report = run(context.getBean("partitioned", Job.class), "once");

        assertThat(report.records()).isEqualTo(45);
        assertThat(report.chunks().count()).isEqualTo(6);
        assertThat(report.steps())
                .singleElement()
                .extracting(StepReport::rowsByPartition)
                .isEqualTo(Map.of("partition0", 15L, "partition1", 15L, "partition2", 15L));
    }

    @Test
    void keepsConcurrentExecutionsOfOneJobApart() {
        Job job = context.getBean("scoped", Job.class);
        SimpleAsyncTaskExecutor threads = new SimpleAsyncTaskExecutor();

        CompletableFuture<JobReport> small = threads.submitCompletable(() -> run(job, "30"));
        CompletableFuture<JobReport> large = threads.submitCompletable(() -> run(job, "70"));

        assertThat(List.of(small.join().records(), small.join().chunks().count()))
                .containsExactly(30L, 3L);
        assertThat(List.of(large.join().records(), large.join().chunks().count()))
                .containsExactly(70L, 7L);
    }

    @Test
    void reportsAFailureWithoutTheChunkThatRolledBack() throws Exception {
        Step step = chunksOfTen(repository, "step", 25)
                .writer(chunk -> Assert.state(!chunk.getItems().contains(15), "refused"))
                .build();

        JobReport report = run("failing", step);

        assertThat(report.status()).isEqualTo(BatchStatus.FAILED);
        assertThat(List.of(report.written(), report.chunks().count())).containsExactly(10L, 1L);
    }

    @Test
    void countsSkipsAsRejects() throws Exception {
        Step step = chunksOfTen(repository, "step", 25)
                .writer(chunk -> Assert.state(!chunk.getItems().contains(15), "refused"))
                .faultTolerant()
                .skipPolicy((failure, skipped) -> true)
                .build();

        JobReport report = run("skipping", step);

        assertThat(List.of(report.records(), report.written(), report.rejects()))
                .containsExactly(25L, 24L, 1L);
        assertThat(report.chunks().first()).extracting(Timings.Sample::records).containsExactly(10L, 10L, 5L);
    }

    @Test
    void metersArePerChunkWithBoundedTags() throws Exception {
        MeterRegistry meters = context.getBean(MeterRegistry.class);
        meters.clear();

        run(context.getBean("partitioned", Job.class), "metered");

        assertThat(meters.get("clusterboost.records")
                        .tags("job.name", "partitioned", "outcome", "written")
                        .counter()
                        .count())
                .isEqualTo(45);
        assertThat(meters.counter("clusterboost.jobs", "job.name", "partitioned", "status", "COMPLETED")
                        .count())
                .isOne();
        assertThat(meters.get("clusterboost.chunk").timers())
                .singleElement()
                .satisfies(timer -> assertThat(timer.count()).isEqualTo(6));
        assertThat(meters.getMeters())
                .noneMatch(meter -> meter.getId().getName().startsWith("spring.batch.item"));
    }

    @Test
    void eachChunkIsASpanUnderItsStep() throws Exception {
        List<MutableSpan> spans = context.getBean(Jobs.class).spans;
        spans.clear();

        run(context.getBean("traced", Job.class), "");

        MutableSpan step = spans.stream()
                .filter(span -> "spring.batch.step".equals(span.name()))
                .findFirst()
                .orElseThrow();
        assertThat(spans)
                .filteredOn(span -> "clusterboost.chunk".equals(span.name()))
                .hasSize(3)
                .allSatisfy(chunk -> {
                    assertThat(chunk.parentId()).isEqualTo(step.id());
                    assertThat(chunk.tags()).containsOnly(Map.entry("job.name", "traced"), Map.entry("step", "step"));
                });
        assertThat(spans).noneMatch(span -> span.name().startsWith("spring.batch.item"));
    }

    @ParameterizedTest
    @CsvSource({"INFO, false, false", "DEBUG, true, false", "TRACE, true, true"})
    void eachLogLevelAddsDetail(LogLevel level, boolean chunks, boolean records, CapturedOutput output)
            throws Exception {
        LoggingSystem logging = context.getBean(LoggingSystem.class);
        logging.setLogLevel("io.clusterboost", level);
        try {
            run("logged" + level, chunksOfTen(repository, "step", 12).build());
        } finally {
            logging.setLogLevel("io.clusterboost", null);
        }

        assertThat(output.getAll().contains("committed chunk 2: 2 records")).isEqualTo(chunks);
        assertThat(output.getAll().contains("Step step writes 12")).isEqualTo(records);
    }

    @Test
    void aMeterThatCannotBeRegisteredCostsNoReport(CapturedOutput output) throws Exception {
        context.getBean(MeterRegistry.class)
                .timer("clusterboost.records", "job.name", "clash", "step", "step", "outcome", "read");

        run("clash", chunksOfTen(repository, "step", 5).build());

        assertThat(output).contains("Cannot deliver the metrics of job clash", "REPORT: clash");
    }

    @Test
    void letsAnObservationWithNoNamePass() {
        assertThat(context.getBean(ObservationPredicate.class).test(null, new Observation.Context()))
                .isTrue();
    }

    @Test
    void canBeTurnedOff() {
        new ApplicationContextRunner()
                .withConfiguration(
                        AutoConfigurations.of(BatchAutoConfiguration.class, BatchMetricsAutoConfiguration.class))
                .withPropertyValues("batch.metrics.enabled=false")
                .run(off -> assertThat(off)
                        .doesNotHaveBean(ProbeInstaller.class)
                        .doesNotHaveBean(BatchMetricsService.class));
    }

    private JobReport run(String name, Step step) throws JobExecutionException {
        return run(new JobBuilder(name, repository).start(step).build(), "");
    }

    private JobReport run(Job job, String label) throws JobExecutionException {
        JobParameters parameters =
                new JobParametersBuilder().addString("label", label).toJobParameters();
        return metrics.getReport(context.getBean(JobOperator.class).start(job, parameters));
    }

    private static ChunkOrientedStepBuilder<Integer, Integer> chunksOfTen(
            JobRepository repository, String name, int items) {
        return new StepBuilder(name, repository)
                .<Integer, Integer>chunk(10)
                .reader(numbers(items))
                .writer(chunk -> {});
    }

    private static ListItemReader<Integer> numbers(int count) {
        return new ListItemReader<>(IntStream.rangeClosed(1, count).boxed().toList());
    }

    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    static class Jobs {

        final List<JobReport> published = new CopyOnWriteArrayList<>();
        final List<MutableSpan> spans = new CopyOnWriteArrayList<>();

        @EventListener
        void onReport(JobReportEvent event) {
            published.add(event.report());
        }

        @Bean
        MeterRegistry meters() {
            return new SimpleMeterRegistry();
        }

        @Bean
        Tracing tracing() {
            return Tracing.newBuilder()
                    .addSpanHandler(new SpanHandler() {
                        @Override
                        public boolean end(TraceContext context, MutableSpan span, Cause cause) {
                            return spans.add(span);
                        }
                    })
                    .build();
        }

        @Bean
        Step step(JobRepository repository) {
            return chunksOfTen(repository, "step", 25).build();
        }

        @Bean
        Job traced(JobRepository repository, Step step) {
            return new JobBuilder("traced", repository).start(step).build();
        }

        @Bean
        ObservationRegistry observations(MeterRegistry meters, ObservationPredicate predicate, Tracing tracing) {
            BraveTracer tracer =
                    new BraveTracer(tracing.tracer(), new BraveCurrentTraceContext(tracing.currentTraceContext()));
            ObservationRegistry registry = ObservationRegistry.create();
            registry.observationConfig()
                    .observationPredicate(predicate)
                    .observationHandler(new DefaultTracingObservationHandler(tracer))
                    .observationHandler(
                            DefaultMeterObservationHandler.builder(meters).build());
            return registry;
        }

        @Bean
        @StepScope
        ListItemReader<Integer> fifteen() {
            return numbers(15);
        }

        @Bean
        Step worker(JobRepository repository, ListItemReader<Integer> fifteen) {
            return chunksOfTen(repository, "worker", 0).reader(fifteen).build();
        }

        @Bean
        Job partitioned(JobRepository repository, Step worker) {
            Step manager = new StepBuilder("manager", repository)
                    .partitioner("worker", new SimplePartitioner())
                    .step(worker)
                    .gridSize(3)
                    .taskExecutor(new SimpleAsyncTaskExecutor())
                    .build();
            return new JobBuilder("partitioned", repository).start(manager).build();
        }

        @Bean
        CyclicBarrier bothRunning() {
            return new CyclicBarrier(2);
        }

        @Bean
        @JobScope
        Step sized(JobRepository repository, CyclicBarrier bothRunning, @Value("#{jobParameters['label']}") int items) {
            return chunksOfTen(repository, "sized", items)
                    .processor(item -> {
                        if (item == 15) {
                            bothRunning.await(1, TimeUnit.MINUTES);
                        }
                        return item;
                    })
                    .build();
        }

        @Bean
        Job scoped(JobRepository repository, Step sized) {
            return new JobBuilder("scoped", repository).start(sized).build();
        }
    }
}
