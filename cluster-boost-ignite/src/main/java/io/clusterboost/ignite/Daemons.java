package io.clusterboost.ignite;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.ignite.Ignite;

/** Makes threads that never keep the JVM alive. */
final class Daemons {

    private Daemons() {}

    /** Ignite's threads inherit from whichever thread first needs them, and that may be the application's. */
    static void adoptPoolsOf(Ignite ignite) {
        var pools = ((org.apache.ignite.internal.IgniteEx) ignite).context().pools();
        Stream.of(
                        pools.getExecutorService(),
                        pools.getSystemExecutorService(),
                        pools.getManagementExecutorService(),
                        pools.getQueryExecutorService(),
                        pools.utilityCachePool())
                .map(java.util.concurrent.ThreadPoolExecutor.class::cast)
                .forEach(pool -> {
                    ThreadFactory original = pool.getThreadFactory();
                    pool.setThreadFactory(work -> {
                        Thread thread = original.newThread(work);
                        thread.setDaemon(true);
                        return thread;
                    });
                });
    }

    static ThreadFactory named(String name) {
        // A pool's thread would otherwise take the class loader of whichever thread happened to need it.
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        AtomicInteger count = new AtomicInteger();
        return work -> {
            Thread thread = new Thread(work, name + "-" + count.incrementAndGet());
            thread.setDaemon(true);
            thread.setContextClassLoader(loader);
            return thread;
        };
    }
}
