package io.clusterboost.ignite.internal.forming;

import java.lang.reflect.Method;
import java.util.Objects;
import org.apache.ignite.events.DiscoveryEvent;
import org.apache.ignite.events.EventType;
import org.apache.ignite.internal.GridKernalContext;
import org.apache.ignite.internal.managers.discovery.DiscoCache;
import org.apache.ignite.internal.managers.eventstorage.DiscoveryEventListener;
import org.apache.ignite.internal.managers.eventstorage.HighPriorityListener;
import org.apache.ignite.internal.processors.cache.CachePartitionExchangeWorkerTask;
import org.apache.ignite.internal.processors.cache.GridCachePartitionExchangeManager;
import org.apache.ignite.internal.processors.security.SecurityContext;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/**
 * Keeps Ignite from redrawing the partition map in one go for a departure and for the join that follows it. The newcomer
 * would not learn which partitions that departure has lost, and would take them for empty.
 */
final class SeparateJoins implements DiscoveryEventListener, HighPriorityListener {

    /** Ignite has no setting for this, but merges no exchanges across a task that stands between them in its queue. */
    private static final Method ADD_TASK = Objects.requireNonNull(ReflectionUtils.findMethod(
            GridCachePartitionExchangeManager.class, "addCustomTask", CachePartitionExchangeWorkerTask.class));

    private final GridKernalContext kernel;

    private SeparateJoins(GridKernalContext kernel) {
        this.kernel = kernel;
    }

    static void enforceIn(GridKernalContext kernel) {
        ReflectionUtils.makeAccessible(ADD_TASK);
        kernel.event().addDiscoveryEventListener(new SeparateJoins(kernel), EventType.EVT_NODE_JOINED);
    }

    @Override
    public void onEvent(DiscoveryEvent join, DiscoCache topology) {
        ReflectionUtils.invokeMethod(ADD_TASK, kernel.cache().context().exchange(), new Separator());
    }

    /** Any order comes before the ordinary listener that queues the join's exchange. */
    @Override
    public int order() {
        return 0;
    }

    private static final class Separator implements CachePartitionExchangeWorkerTask {

        @Override
        public boolean skipForExchangeMerge() {
            return false;
        }

        @Override
        public @Nullable SecurityContext securityContext() {
            return null;
        }
    }
}
