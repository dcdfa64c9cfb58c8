package io.clusterboost.scheduler.internal.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** The tasks' records in the store, and the copy of them that a leader decides from. Not thread-safe. */
public final class Ledger {

    private static final Log log = LogFactory.getLog(Ledger.class);
    private static final int BATCH_SIZE = 100;

    public record Row(long version, TaskRecord record) {
        static final Row ABSENT = new Row(FireStore.ABSENT, TaskRecord.NONE);
    }

    /** Gives the record to store, or null to store nothing. It is applied again after each lost race. */
    @FunctionalInterface
    public interface Edit {
        @Nullable
        TaskRecord apply(Row row);

        default Edit andThen(Edit next) {
            return row -> {
                TaskRecord first = apply(row);
                TaskRecord second = next.apply(first == null ? row : new Row(row.version(), first));
                return second == null ? first : second;
            };
        }
    }

    private final FireStore store;
    private final Map<String, Row> rows = new HashMap<>();
    private final List<TaskOffer> offers = new ArrayList<>();

    public Ledger(FireStore store) {
        this.store = store;
    }

    public static <T> List<List<T>> batches(List<T> all) {
        return IntStream.iterate(0, from -> from < all.size(), from -> from + BATCH_SIZE)
                .mapToObj(from -> all.subList(from, Math.min(all.size(), from + BATCH_SIZE)))
                .toList();
    }

    public Row row(String key) {
        return rows.getOrDefault(key, Row.ABSENT);
    }

    /** The keys of all tasks with a run in progress, whether this node has them or not. */
    public List<String> running() {
        return rows.entrySet().stream()
                .filter(each -> each.getValue().record().isRunning())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The keys of the records that are not of this node's tasks, by family. */
    public Map<String, List<String>> foreign(Set<String> own) {
        return rows.keySet().stream()
                .filter(key -> !own.contains(key))
                .collect(Collectors.groupingBy(TaskKeys::family));
    }

    public List<TaskOffer> offers() {
        return offers;
    }

    public void readAll() {
        List<FireStore.Entry> entries = store.readAll();
        rows.clear();
        offers.clear();
        for (FireStore.Entry entry : entries) {
            if (TaskOffer.isKey(entry.key())) {
                offers.add(TaskOffer.of(entry));
            } else {
                remember(entry);
            }
        }
    }

    public void read(List<String> keys) {
        for (List<String> batch : batches(keys)) {
            List<FireStore.Entry> entries = store.read(batch);
            batch.forEach(rows::remove);
            entries.forEach(this::remember);
        }
    }

    /** Stores one batch of records over the versions that were last read. False if any was refused. */
    public boolean write(Map<String, TaskRecord> records, FireStore.@Nullable Fence fence) {
        List<FireStore.Entry> entries = new ArrayList<>();
        records.forEach((key, record) -> entries.add(new FireStore.Entry(key, row(key).version(), record.format())));
        if (!entries.isEmpty() && !store.write(entries, fence)) {
            return false;
        }
        records.forEach((key, record) -> rows.put(key, new Row(row(key).version() + 1, record)));
        return true;
    }

    /** Reads, edits and stores one batch of records until no race is lost. False if no edit stored anything. */
    public boolean edit(Map<String, Edit> edits) {
        Map<String, TaskRecord> edited = new HashMap<>();
        do {
            read(List.copyOf(edits.keySet()));
            edited.clear();
            edits.forEach((key, edit) -> edited.compute(key, (same, none) -> edit.apply(row(key))));
        } while (!write(edited, null));
        return !edited.isEmpty();
    }

    /** Changes the cluster's pause, and makes the leader read everything again before it claims. */
    public void editPause(LongUnaryOperator pausedUntil) {
        FireStore.Control control;
        do {
            control = store.control();
        } while (!store.replace(
                new FireStore.Control(control.revision(), pausedUntil.applyAsLong(control.pausedUntil()))));
    }

    public void notifyLeader() {
        editPause(LongUnaryOperator.identity());
    }

    /** Deletes the records of unknown tasks that have had no fire, due or run, since the given time. */
    public void deleteUnused(Predicate<String> known, long since) {
        for (Map.Entry<String, Row> each : Map.copyOf(rows).entrySet()) {
            TaskRecord record = each.getValue().record();
            long lastUse = record.next() == TaskRecord.NEVER ? Math.max(record.origin(), record.last()) : record.next();
            if (record.isPlanned() && lastUse < since && !known.test(each.getKey())) {
                deleteAsRead(each.getKey());
            }
        }
    }

    /** False if none of the records was there. */
    public boolean delete(List<String> keys) {
        read(keys);
        List<String> present = keys.stream().filter(rows::containsKey).toList();
        present.forEach(this::deleteAsRead);
        return !present.isEmpty();
    }

    public void delete(TaskOffer offer) {
        store.delete(offer.entry());
        offers.remove(offer);
    }

    private void deleteAsRead(String key) {
        store.delete(new FireStore.Entry(key, row(key).version(), ""));
        rows.remove(key);
    }

    private void remember(FireStore.Entry entry) {
        TaskRecord record = TaskRecord.NONE;
        try {
            record = TaskRecord.parse(entry.text());
        } catch (IllegalArgumentException | IndexOutOfBoundsException damaged) {
            log.error("The record of " + entry.key() + " is damaged, so the task starts from now: " + damaged);
        }
        rows.put(entry.key(), new Row(entry.version(), record));
    }
}
