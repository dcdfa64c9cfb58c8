package io.clusterboost.scheduler.internal.fires;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.util.Assert;

/** The tasks that this node has been given. Thread-safe. */
public final class TaskRegistry {

    private static final Log log = LogFactory.getLog(TaskRegistry.class);

    /** Told of every per-cluster task. */
    public interface Observer {
        void added(LocalTask task);

        void removed(LocalTask task);
    }

    private final Map<String, LocalTask> byKey = new ConcurrentHashMap<>();
    private final Set<String> perNode = ConcurrentHashMap.newKeySet();
    private final Set<Runnable> gated = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private final List<Observer> observers = new ArrayList<>();

    public Map<String, LocalTask> byKey() {
        return byKey;
    }

    Set<String> perNode() {
        return perNode;
    }

    /** What is wrong with each failing timetable, by its task's name. */
    public Map<String, String> failures() {
        Map<String, String> failures = new TreeMap<>();
        byKey.values().forEach(task -> failures.compute(task.name, (name, none) -> task.failure));
        return failures;
    }

    /** Notes a task that a gate has been given, whatever became of it. */
    public void noteGated(Runnable task) {
        gated.add(task);
    }

    public boolean isGated(Runnable task) {
        return gated.contains(task);
    }

    public synchronized void observe(Observer observer) {
        observers.add(observer);
        byKey.values().forEach(observer::added);
    }

    /** A name is free again once its task is cancelled or its last instant has come. */
    synchronized void add(LocalTask task) {
        Assert.isTrue(
                task.name.chars().noneMatch(Character::isISOControl), "A task's name must hold no control character");
        LocalTask earlier = byKey.get(task.key);
        if (earlier != null) {
            Assert.state(
                    earlier.future.isDone() || earlier.spec.timetable().end() <= task.added,
                    () -> "Two tasks are named '" + task.name + "', so one would take the other's fires."
                            + " Name them apart with @PerCluster(name = ...), NamedTask, or a Quartz trigger's withIdentity.");
            remove(earlier);
        }
        byKey.put(task.key, task);
        observers.forEach(observer -> observer.added(task));
        task.future.onCancel(() -> remove(task));
        log.info("Per-cluster task: " + task.name);
    }

    /** False if it was listed already. */
    public boolean addPerNode(String name) {
        boolean added = perNode.add(name);
        if (added) {
            log.info("Per-node task: " + name);
        }
        return added;
    }

    /** Forgets one-shots that can no longer be caught up, an hour later so that their outcome can be looked at. */
    void removeExpired(long now) {
        long before = now - Duration.ofHours(1).toMillis();
        for (LocalTask task : byKey.values()) {
            if (task.spec.timetable().end()
                    < before - task.spec.options().catchUp().toMillis()) {
                remove(task);
            }
        }
    }

    /** By full name, else every schedule of that short name. */
    public List<LocalTask> named(String name) {
        List<LocalTask> exact =
                byKey.values().stream().filter(task -> task.name.equals(name)).toList();
        return !exact.isEmpty()
                ? exact
                : byKey.values().stream()
                        .filter(task -> task.spec.shortName().equals(name))
                        .toList();
    }

    private synchronized void remove(LocalTask task) {
        if (byKey.remove(task.key, task)) {
            task.future.complete(null);
            observers.forEach(observer -> observer.removed(task));
        }
    }
}
