package io.clusterboost.metrics.internal.progress;

import java.time.Duration;
import java.util.List;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** A log line for each running step, once per interval. */
public final class ProgressLog implements ProgressDisplay {

    private static final Log log = LogFactory.getLog(ProgressLog.class);

    private final long intervalNanos;
    private long lastNanos;

    public ProgressLog(Duration interval, long startNanos) {
        this.intervalNanos = interval.toNanos();
        this.lastNanos = startNanos;
    }

    @Override
    public void show(List<Progress> running, long nanos) {
        if (nanos - lastNanos >= intervalNanos) {
            lastNanos = nanos;
            running.forEach(progress -> log.info(progress.toLine()));
        }
    }
}
