package io.clusterboost.jobs.internal.due;

import io.clusterboost.jobs.RoutineRun.State;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * What one routine has done, as one decision reads and changes it. It holds only the open runs, so that its size does
 * not depend on the history. Not thread-safe.
 */
public final class Ledger {

    /** The stored runs, open or not. */
    public interface Archive {
        List<Run> between(LocalDate from, LocalDate to);
    }

    /**
     * How far one job has come.
     *
     * @param dueThrough the latest date for which the schedule has entered the job
     * @param lastSuccess when it last completed, in milliseconds since the epoch, or 0
     */
    public record Mark(LocalDate dueThrough, long lastSuccess) {}

    private final Archive archive;
    private final NavigableMap<Run.Key, Run> open;
    private final Map<String, Mark> marks;
    private final Map<Run.Key, Run> changed = new TreeMap<>();
    private final Set<Run.Key> added = new HashSet<>();
    private final Map<String, Mark> changedMarks = new TreeMap<>();
    private LocalDate judgedThrough;

    /** @param judgedThrough the latest date whose deadline has been looked at */
    public Ledger(Archive archive, LocalDate judgedThrough) {
        this(archive, new TreeMap<>(), new HashMap<>(), judgedThrough);
    }

    private Ledger(Archive archive, NavigableMap<Run.Key, Run> open, Map<String, Mark> marks, LocalDate judgedThrough) {
        this.archive = archive;
        this.open = open;
        this.marks = marks;
        this.judgedThrough = judgedThrough;
    }

    /** A copy that has no changes yet. */
    public Ledger copy() {
        return new Ledger(archive, new TreeMap<>(open), new HashMap<>(marks), judgedThrough);
    }

    /** A copy that has caught up with what was stored since. */
    public Ledger with(List<Run> stored, Map<String, Mark> storedMarks, LocalDate storedJudgedThrough) {
        Ledger next = new Ledger(archive, new TreeMap<>(open), new HashMap<>(storedMarks), storedJudgedThrough);
        stored.forEach(next::hold);
        return next;
    }

    /** Oldest first. */
    public List<Run> open() {
        return List.copyOf(open.values());
    }

    boolean isOpen(LocalDate date, String job) {
        return open.containsKey(new Run.Key(date, job));
    }

    public Optional<Run> find(LocalDate date, String job) {
        return Optional.ofNullable(between(date, date).get(new Run.Key(date, job)));
    }

    /** Asks the archive. */
    Map<Run.Key, Run> between(LocalDate from, LocalDate to) {
        Map<Run.Key, Run> runs = new TreeMap<>();
        archive.between(from, to).forEach(run -> runs.put(run.key(), run));
        changed.values().stream()
                .filter(run -> !run.date().isBefore(from) && !run.date().isAfter(to))
                .forEach(run -> runs.put(run.key(), run));
        return runs;
    }

    void add(Run run) {
        added.add(run.key());
        replace(run);
    }

    public void replace(Run run) {
        changed.put(run.key(), run);
        hold(run);
        Mark mark = marks.get(run.job());
        Long ended = run.launched() == null ? null : run.launched().ended();
        if (run.state() == State.COMPLETED && mark != null && ended != null && ended > mark.lastSuccess()) {
            mark(run.job(), new Mark(mark.dueThrough(), ended));
        }
    }

    public Map<String, Mark> marks() {
        return Collections.unmodifiableMap(marks);
    }

    void mark(String job, Mark mark) {
        marks.put(job, mark);
        changedMarks.put(job, mark);
    }

    public LocalDate judgedThrough() {
        return judgedThrough;
    }

    void judgedThrough(LocalDate date) {
        judgedThrough = date;
    }

    public List<Run> addedRuns() {
        return changed.values().stream()
                .filter(run -> added.contains(run.key()))
                .toList();
    }

    public List<Run> replacedRuns() {
        return changed.values().stream()
                .filter(run -> !added.contains(run.key()))
                .toList();
    }

    public Map<String, Mark> changedMarks() {
        return Collections.unmodifiableMap(changedMarks);
    }

    public boolean differsFrom(Ledger original) {
        return !changed.isEmpty() || !changedMarks.isEmpty() || !judgedThrough.equals(original.judgedThrough);
    }

    private void hold(Run run) {
        if (run.state().isOpen()) {
            open.put(run.key(), run);
        } else {
            open.remove(run.key());
        }
    }
}
