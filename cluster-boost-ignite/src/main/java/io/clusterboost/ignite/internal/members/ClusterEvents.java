package io.clusterboost.ignite.internal.members;

import io.clusterboost.jdbc.internal.threads.Loop;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;

/**
 * Publishes our events in order on a thread of their own, so that a slow listener delays no heartbeat. What happens
 * before the context has started is held back until its listeners exist.
 */
public final class ClusterEvents implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(ClusterEvents.class);

    private final ApplicationEventPublisher publisher;
    private final BlockingQueue<Object> queue = new LinkedBlockingQueue<>();
    private final Thread thread = Loop.daemons("cluster-events").newThread(this::deliver);
    private volatile boolean closed;

    public ClusterEvents(ApplicationEventPublisher publisher) {
        this.publisher = publisher;
    }

    public void publish(Object event) {
        if (!closed) {
            queue.add(event);
        }
    }

    public void open() {
        thread.start();
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
    }

    private void deliver() {
        while (!closed) {
            try {
                publisher.publishEvent(queue.take());
            } catch (InterruptedException closing) {
                log.trace("Interrupted while waiting for an event", closing);
            } catch (RuntimeException | Error failure) {
                log.error("A listener for cluster events failed", failure);
            }
        }
    }
}
