package io.clusterboost.admin.dashboard;

import java.lang.management.ManagementFactory;
import java.time.Duration;

/** Measures this JVM only when asked. Thread-safe. */
public final class LoadMeter {

    /** Over a shorter time the processor's share is mostly noise, as it would be with several pages open. */
    private static final long LEAST_MILLIS = 1000;

    private long uptimeThen;
    private long usedThen;
    private double cpu;

    public synchronized Load read() {
        Runtime runtime = Runtime.getRuntime();
        int processors = runtime.availableProcessors();
        long uptime = ManagementFactory.getRuntimeMXBean().getUptime();
        if (uptime - uptimeThen >= LEAST_MILLIS) {
            long used = ProcessHandle.current()
                    .info()
                    .totalCpuDuration()
                    .orElse(Duration.ZERO)
                    .toMillis();
            cpu = Math.min(1, (double) (used - usedThen) / (double) (uptime - uptimeThen) / processors);
            uptimeThen = uptime;
            usedThen = used;
        }
        double average = ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
        return new Load(
                cpu,
                processors,
                average < 0 ? null : average,
                runtime.totalMemory() - runtime.freeMemory(),
                runtime.maxMemory(),
                ManagementFactory.getThreadMXBean().getThreadCount(),
                uptime);
    }
}
