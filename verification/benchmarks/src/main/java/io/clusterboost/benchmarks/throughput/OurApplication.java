package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.Jobs;
import io.clusterboost.benchmarks.input.Payment;
import io.clusterboost.benchmarks.input.Rows;
import io.clusterboost.benchmarks.input.Work;
import io.clusterboost.harness.Contender;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelStepBuilder;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import javax.sql.DataSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;

/** The job as a user writes it, with no setting, and with the report and Micrometer on. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
class OurApplication {

    public static void main(String[] arguments) {
        try (ConfigurableApplicationContext context = SpringApplication.run(OurApplication.class, arguments)) {
            Origins origins = new Origins(context.getBean(DataSource.class));
            Contender.serve(options -> {
                OurParts parts = new OurParts(
                        context.getBean(Readers.class),
                        context.getBean(Writers.class),
                        Rows.of(options),
                        Work.of(options),
                        context.getEnvironment().getProperty("source.live", Boolean.class, false),
                        context.getEnvironment().getProperty("source.bucket", ""));
                ParallelStepBuilder step =
                        step(context.getBean(ParallelSteps.class).named("load"), parts, origins.of(options));
                if (parts.work().fixedSize() > 0) {
                    step.chunkSize(parts.work().fixedSize());
                }
                if (context.getEnvironment().getProperty("step.any-order", Boolean.class, false)) {
                    step.anyOrder();
                }
                Job job = new JobBuilder("load", context.getBean(JobRepository.class))
                        .start(step.build())
                        .build();
                Contender.Timed run = Jobs.launch(context.getBean(JobOperator.class), job);
                return context.getEnvironment().containsProperty(LiveHeap.PROPERTY)
                        ? new LiveHeap(parts.rows()).watching(run)
                        : run;
            });
        }
    }

    private static ParallelStepBuilder step(ParallelSteps.Named step, OurParts parts, Origins.Origin origin) {
        if (parts.work().to() == Work.To.COPY) {
            return step.read(parts.read().using(origin.pool()).table(origin.table()))
                    .write(parts.write().table("target"));
        }
        if (parts.work().to() == Work.To.REJECTS) {
            long takenId = parts.rows().set().id(0);
            return step.read(parts.source(Payment.class))
                    .process(payment -> payment.withFeeAndFaults(takenId))
                    .write(parts.writer(Payment.class))
                    .rejectLimit(Long.MAX_VALUE);
        }
        if (parts.work().to() == Work.To.REPLACE) {
            return step.read(parts.source(Payment.class))
                    .process(Payment::withFee)
                    .export(parts.write().table("target", Payment.class).replace());
        }
        if (parts.work().to() == Work.To.DUMP) {
            return step.read(parts.maps()).export(parts.write().csv(parts.rows().exportedFile()));
        }
        if (parts.work().to() == Work.To.CSV) {
            return step.read(parts.source(Payment.class))
                    .process(Payment::withFee)
                    .export(parts.write().csv(parts.rows().exportedFile(), Payment.class));
        }
        return switch (parts.rows().shape()) {
            case PAYMENTS ->
                step.read(parts.source(Payment.class)).process(Payment::withFee).write(parts.writer(Payment.class));
            case MAPS ->
                step.read(parts.maps()).process(row -> row).write(parts.write().table("target"));
            default -> unchanged(step, parts, parts.rows().shape().type);
        };
    }

    private static <T> ParallelStepBuilder unchanged(ParallelSteps.Named step, OurParts parts, Class<T> type) {
        return step.read(parts.source(type)).process(item -> item).write(parts.writer(type));
    }
}
