package io.clusterboost.jobs.internal.due;

import io.clusterboost.jobs.RoutineRun.Origin;
import io.clusterboost.jobs.RoutineRun.State;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Decides which waiting runs may start. Each origin has places of its own for dates, which go to the oldest that can
 * use one. Where there is one place, a job also waits for its own earlier dates, so a failure holds back that job and
 * what depends on it, and nothing else.
 */
public final class Turns {

    private final RoutinePlan plan;
    private final Ledger ledger;
    private final List<Run> open;
    private final Map<Origin, SortedSet<LocalDate>> running = new EnumMap<>(Origin.class);
    private final Map<Origin, Map<String, LocalDate>> oldest = new EnumMap<>(Origin.class);

    public Turns(RoutinePlan plan, Ledger ledger) {
        this.plan = plan;
        this.ledger = ledger;
        // Another release of the application may have entered jobs that this one lacks.
        this.open = ledger.open().stream()
                .filter(run -> plan.graph().has(run.job()))
                .toList();
        for (Run run : open) {
            oldestBeside(run).putIfAbsent(run.job(), run.date());
            if (run.isActive()) {
                runningBeside(run).add(run.date());
            }
        }
    }

    /** Marks them as running. Launching them follows once that is stored. */
    public void startWhatIsReady() {
        for (Run run : open) {
            if (run.state() == State.WAITING
                    && hasPlace(run)
                    && earlierDateOf(run).isEmpty()
                    && openUpstreamOf(run).findAny().isEmpty()) {
                ledger.replace(run.in(State.RUNNING));
                runningBeside(run).add(run.date());
            }
        }
    }

    /** In words, what a waiting run waits for. */
    public String obstacleTo(Run run) {
        List<String> upstream = openUpstreamOf(run).toList();
        if (!upstream.isEmpty()) {
            List<String> nearest = upstream.stream()
                    .filter(plan.predecessorsOf(run.job())::contains)
                    .toList();
            return "It waits for " + String.join(", ", nearest.isEmpty() ? upstream : nearest) + ".";
        }
        return earlierDateOf(run)
                .map(date -> "It waits for " + run.job() + " of " + date + ".")
                .orElseGet(() -> hasPlace(run)
                        ? "It is about to start."
                        : "It waits for the jobs of " + runningBeside(run).first() + ".");
    }

    private Stream<String> openUpstreamOf(Run run) {
        return plan.graph().upstreamOf(run.job()).stream().filter(job -> ledger.isOpen(run.date(), job));
    }

    private Optional<LocalDate> earlierDateOf(Run run) {
        return Optional.ofNullable(oldestBeside(run).get(run.job()))
                .filter(date -> plan.atOnce(run.origin()) == 1 && date.isBefore(run.date()));
    }

    private boolean hasPlace(Run run) {
        Set<LocalDate> dates = runningBeside(run);
        return dates.contains(run.date()) || dates.size() < plan.atOnce(run.origin());
    }

    private SortedSet<LocalDate> runningBeside(Run run) {
        return running.computeIfAbsent(run.origin(), origin -> new TreeSet<>());
    }

    private Map<String, LocalDate> oldestBeside(Run run) {
        return oldest.computeIfAbsent(run.origin(), origin -> new HashMap<>());
    }
}
