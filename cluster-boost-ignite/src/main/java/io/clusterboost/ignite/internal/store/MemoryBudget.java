package io.clusterboost.ignite.internal.store;

import io.clusterboost.ignite.RepositoryFullException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCheckedException;
import org.apache.ignite.configuration.DataPageEvictionMode;
import org.apache.ignite.configuration.DataRegionConfiguration;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.internal.processors.cache.persistence.DataRegion;

/**
 * Refuses writes before a node's memory for entries runs out, which Ignite does not survive. A node asks all nodes how
 * full they are, grants itself a small part of what is left, and asks again when it has written that much. Thread-safe.
 */
final class MemoryBudget {

    /** The bytes of one node's data region. */
    record Usage(long used, long size) {}

    /** The rest is for Ignite's own needs, for uneven shares, and for what the nodes have granted themselves. */
    private static final double FILL = 0.8;

    /** All nodes' grants together are at most this part of a region. */
    private static final int GRANTS_PER_REGION = 16;

    private static final int PAGE_BYTES = 4096;
    private static final int ROW_BYTES = 128;

    private final DataRegionConfiguration region;
    private final AtomicLong underWay = new AtomicLong();
    private long granted;

    private MemoryBudget(DataRegionConfiguration region) {
        this.region = region;
    }

    static MemoryBudget of(Ignite ignite, DataRegionConfiguration region) {
        return ignite.cluster()
                .<String, MemoryBudget>nodeLocalMap()
                .computeIfAbsent(MemoryBudget.class.getName() + region.getName(), unused -> new MemoryBudget(region));
    }

    /** The most that an entry takes, as it may leave the rest of a page unused. */
    static long costOf(Object key, byte[] value) {
        long bytes = ROW_BYTES + value.length + (key instanceof String text ? 3L * text.length() : Long.BYTES);
        return bytes + Math.min(bytes, PAGE_BYTES);
    }

    /** How much the tightest node could still take after the fullest had died. Of two nodes, each holds everything. */
    static long left(List<Usage> nodes) {
        int survivors = nodes.size() - 1;
        long inherited =
                survivors < 2 ? 0 : nodes.stream().mapToLong(Usage::used).max().orElse(0) / survivors;
        long average = survivors < 2 ? 0 : nodes.stream().mapToLong(Usage::used).sum() / survivors;
        return nodes.stream()
                .mapToLong(node -> (long) (node.size() * FILL) - Math.max(node.used() + inherited, average))
                .min()
                .orElse(0);
    }

    /** Every claim that does not throw must be released, once its write has ended. */
    synchronized void claim(CacheHandle handle, long cost) {
        if (region.isPersistenceEnabled() || region.getPageEvictionMode() != DataPageEvictionMode.DISABLED) {
            return;
        }
        if (granted < cost) {
            long unseen = underWay.get();
            List<Usage> nodes = survey(handle);
            long part = region.getMaxSize() / GRANTS_PER_REGION / nodes.size();
            granted = Math.min(left(nodes) / nodes.size() - unseen, Math.max(cost, part));
            if (granted < cost) {
                Usage fullest = Collections.min(nodes, Comparator.comparingLong(node -> node.size() - node.used()));
                throw new RepositoryFullException(handle.name(), fullest.used(), fullest.size());
            }
        }
        granted -= cost;
        underWay.addAndGet(cost);
    }

    void release(long cost) {
        underWay.addAndGet(-cost);
    }

    /** A node that does not answer is taken to be like this one. */
    private List<Usage> survey(CacheHandle handle) {
        HowFull question = new HowFull(region.getName());
        List<long[]> answers = new ArrayList<>(handle.ask(question));
        while (answers.size() < handle.ignite().cluster().forServers().nodes().size()) {
            answers.add(HowFull.of(handle.context().dataRegion()));
        }
        return answers.stream().map(answer -> new Usage(answer[0], answer[1])).toList();
    }

    /** Answers with an array, as Ignite cannot send a record. */
    private static final class HowFull extends NodeQuery<long[]> {

        private static final long serialVersionUID = 1L;

        private final String region;

        HowFull(String region) {
            this.region = region;
        }

        static long[] of(DataRegion region) {
            long used =
                    region.metrics().getTotalUsedPages() * region.pageMemory().systemPageSize();
            return new long[] {used, region.config().getMaxSize()};
        }

        @Override
        long[] answerOn(IgniteEx node) throws IgniteCheckedException {
            return of(node.context().cache().context().database().dataRegion(region));
        }
    }
}
