package io.clusterboost.scheduler.internal.store;

import io.clusterboost.scheduler.LeaderElection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The store of an election that brings none. Others may have fired between two terms, so each begins with no record. */
public final class MemoryStore implements FireStore {

    private final Map<String, Entry> entries = new HashMap<>();
    private final LeaderElection election;
    private Control control = new Control(0, 0);
    private OptionalLong term = OptionalLong.empty();

    public MemoryStore(LeaderElection election) {
        this.election = election;
    }

    @Override
    public long now() {
        return System.currentTimeMillis();
    }

    @Override
    public synchronized Control control() {
        return control;
    }

    @Override
    public synchronized boolean replace(Control next) {
        boolean current = next.revision() == control.revision();
        if (current) {
            control = new Control(next.revision() + 1, next.pausedUntil());
        }
        return current;
    }

    @Override
    public synchronized List<Entry> readAll() {
        OptionalLong current = election.getTerm();
        if (current.isPresent() && !current.equals(term)) {
            entries.keySet().removeIf(TaskOffer::isKey);
            entries.replaceAll((key, entry) -> new Entry(
                    key,
                    entry.version() + 1,
                    TaskRecord.parse(entry.text()).unplanned().format()));
            term = current;
        }
        return List.copyOf(entries.values());
    }

    @Override
    public synchronized List<Entry> read(List<String> keys) {
        return keys.stream().map(entries::get).filter(Objects::nonNull).toList();
    }

    @Override
    public synchronized boolean write(List<Entry> changes, @Nullable Fence fence) {
        boolean accepted = (fence == null || fence.revision() == control.revision())
                && changes.stream().allMatch(change -> change.version() == versionOf(change.key()));
        if (accepted) {
            changes.forEach(each -> entries.put(each.key(), new Entry(each.key(), each.version() + 1, each.text())));
        }
        return accepted;
    }

    @Override
    public synchronized void delete(Entry entry) {
        if (versionOf(entry.key()) == entry.version()) {
            entries.remove(entry.key());
        }
    }

    @Override
    public Set<NodeId> liveNodes() {
        return Set.of();
    }

    private long versionOf(String key) {
        Entry entry = entries.get(key);
        return entry == null ? ABSENT : entry.version();
    }
}
