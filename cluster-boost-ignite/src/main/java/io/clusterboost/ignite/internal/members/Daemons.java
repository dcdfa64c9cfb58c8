package io.clusterboost.ignite.internal.members;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes threads that never keep the JVM alive. */
public final class Daemons {

    private Daemons() {}

    public static ThreadFactory named(String name) {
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
