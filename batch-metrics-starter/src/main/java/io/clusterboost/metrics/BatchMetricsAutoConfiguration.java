package io.clusterboost.metrics;

import io.clusterboost.jobs.internal.launch.JobFitter;
import io.clusterboost.metrics.internal.progress.JobWatcher;
import io.clusterboost.metrics.internal.progress.ProgressBar;
import io.clusterboost.metrics.internal.progress.ProgressDisplay;
import io.clusterboost.metrics.internal.progress.ProgressLog;
import io.clusterboost.metrics.internal.progress.RunningJob;
import io.clusterboost.metrics.internal.progress.StageMeters;
import io.clusterboost.metrics.internal.timing.ProbeInstaller;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.observation.ObservationPredicate;
import io.micrometer.observation.ObservationRegistry;
import java.io.Console;
import java.lang.reflect.Method;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.util.ReflectionUtils;

/** Watches every Spring Batch job of the application. */
@AutoConfiguration
@ConditionalOnBooleanProperty(name = "batch.metrics.enabled", matchIfMissing = true)
@EnableConfigurationProperties(BatchMetricsProperties.class)
public final class BatchMetricsAutoConfiguration {

    @Bean
    static ProbeInstaller batchMetricsInstrumenter(ObjectProvider<ObservationRegistry> observations) {
        return new ProbeInstaller(() -> observations.getIfUnique(() -> ObservationRegistry.NOOP));
    }

    @Bean
    @ConditionalOnMissingBean
    BatchMetricsService batchMetricsService(JobRepository repository) {
        return new BatchMetricsService(repository);
    }

    @Bean
    JobWatcher batchMetricsJobWatcher(
            BatchMetricsService reports,
            ApplicationEventPublisher events,
            BatchMetricsProperties properties,
            ObjectProvider<MeterRegistry> meters) {
        StageMeters stages = new StageMeters();
        return new JobWatcher(
                reports,
                events,
                execution -> new RunningJob(
                        execution, display(properties), meters.getIfUnique(CompositeMeterRegistry::new), stages));
    }

    @Bean
    JobFitter.Listener batchMetricsJobListener(JobWatcher watcher) {
        return watcher.listener();
    }

    /** Two observations an item cost a stock step more than the rest of its work. */
    @Bean
    ObservationPredicate batchItemObservations(BatchMetricsProperties properties) {
        // The name is null where an observation leaves it to a convention that has none.
        return (name, context) ->
                properties.itemObservations() || name == null || !name.startsWith("spring.batch.item.");
    }

    private static ProgressDisplay display(BatchMetricsProperties properties) {
        ProgressDisplay bar = new ProgressBar(System.out);
        ProgressDisplay lines = new ProgressLog(properties.progressInterval(), System.nanoTime());
        return switch (properties.progress()) {
            case AUTO -> onTerminal() ? bar : lines;
            case BAR -> bar;
            case LOG -> lines;
            case OFF -> (running, nanos) -> {};
        };
    }

    /** Java 22 to 24 have a console even where output is redirected, and tell so by a method that Java 17 lacks. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean onTerminal() {
        Console console = System.console();
        Method isTerminal = ReflectionUtils.findMethod(Console.class, "isTerminal");
        return console != null
                && (isTerminal == null || Boolean.TRUE.equals(ReflectionUtils.invokeMethod(isTerminal, console)));
    }
}
