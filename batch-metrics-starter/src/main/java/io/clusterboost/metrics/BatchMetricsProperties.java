package io.clusterboost.metrics;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Settings of the job report, meters and progress.
 *
 * @param enabled whether to watch and report on jobs
 * @param progress how to show the progress of running steps
 * @param progressInterval time between progress lines in the log
 * @param itemObservations whether to keep the observation that a stock step makes of each item it reads and processes
 */
@ConfigurationProperties("batch.metrics")
public record BatchMetricsProperties(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("auto") ProgressStyle progress,
        @DefaultValue("10s") Duration progressInterval,
        @DefaultValue("false") boolean itemObservations) {

    public enum ProgressStyle {
        /** A bar on a terminal, log lines otherwise. */
        AUTO,
        BAR,
        LOG,
        OFF
    }
}
