package io.clusterboost.batch.internal.recovery;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.util.ClassUtils;

/**
 * Whether this node will be around to finish a job that it resumes. A process that runs a job and exits does its work
 * before it is ready, and ends with its main thread.
 */
final class Adoption implements ApplicationListener<ApplicationReadyEvent> {

    /** Long enough for a JVM whose main thread has ended to begin its shutdown. */
    private static final Duration OUTLIVING = Duration.ofSeconds(1);

    private final @Nullable Boolean configured;
    private final ApplicationContext context;
    private volatile @Nullable Thread mainThread;
    private volatile long mainSeenAlive;

    Adoption(@Nullable Boolean configured, ApplicationContext context) {
        this.configured = configured;
        this.context = context;
    }

    @Override
    public void onApplicationEvent(ApplicationReadyEvent event) {
        if (event.getApplicationContext().equals(context)) {
            mainSeenAlive = System.nanoTime();
            mainThread = Thread.currentThread();
        }
    }

    @Override
    public boolean supportsAsyncExecution() {
        return false;
    }

    boolean isOn() {
        Thread main = mainThread;
        if (configured != null || main == null) {
            return Boolean.TRUE.equals(configured);
        }
        if (main.isAlive()) {
            mainSeenAlive = System.nanoTime();
        }
        return isServer() || System.nanoTime() - mainSeenAlive > OUTLIVING.toNanos();
    }

    private boolean isServer() {
        return context.getEnvironment().getProperty("spring.main.keep-alive", Boolean.class, false)
                || ClassUtils.getAllInterfacesAsSet(context).stream()
                        .anyMatch(type -> type.getName().endsWith("WebApplicationContext")
                                || type.getName().endsWith("WebServerApplicationContext"));
    }
}
