package io.clusterboost.batch;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** What the test tells the jobs on all its nodes, and what they tell it. */
final class Script {

    /** Called for every row; may wait or throw. */
    interface Hook {
        void at(String node, long id) throws Exception;
    }

    final Set<String> workingNodes = ConcurrentHashMap.newKeySet();
    final List<Object> events = new CopyOnWriteArrayList<>();
    final AtomicInteger taskletRuns = new AtomicInteger();
    final AtomicInteger scopedBeansOpen = new AtomicInteger();
    final AtomicInteger mostAtOnce = new AtomicInteger();
    private final AtomicInteger atOnce = new AtomicInteger();
    volatile Hook hook = (node, id) -> {};

    void row(String node, long id) throws Exception {
        workingNodes.add(node);
        mostAtOnce.accumulateAndGet(atOnce.incrementAndGet(), Math::max);
        try {
            hook.at(node, id);
        } finally {
            atOnce.decrementAndGet();
        }
    }

    /** Rows crawl, so that a job is still running when the test acts. */
    void slowDown() {
        hook = (node, id) -> Thread.sleep(100);
    }

    void speedUp() {
        hook = (node, id) -> {};
    }

    void reset() {
        speedUp();
        workingNodes.clear();
        events.clear();
        taskletRuns.set(0);
        mostAtOnce.set(0);
    }
}
