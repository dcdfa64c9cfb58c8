package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.Rows;
import io.clusterboost.harness.Contender;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;

/** The most that a contender's heap has held after a full collection, which it leaves in a file beside the input. */
record LiveHeap(Rows rows) {

    /** A contender that is started with this watches its heap, which slows it. */
    static final String PROPERTY = "watch-heap";

    private static final int PAUSE_MILLIS = 150;

    /** In the contender's process. */
    Contender.Timed watching(Contender.Timed run) {
        return () -> {
            FutureTask<Boolean> work = new FutureTask<>(() -> {
                run.run();
                return true;
            });
            new Thread(work).start();
            MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
            long most = 0;
            while (!work.isDone()) {
                memory.gc();
                most = Math.max(most, memory.getHeapMemoryUsage().getUsed());
                Thread.sleep(PAUSE_MILLIS);
            }
            work.get();
            Files.writeString(file(), Long.toString(most));
        };
    }

    double mostMegabytes() throws IOException {
        return Long.parseLong(Files.readString(file())) / 1e6;
    }

    private Path file() {
        return rows.folder().resolve("live-heap");
    }
}
