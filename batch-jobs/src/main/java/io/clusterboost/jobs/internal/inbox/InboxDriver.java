package io.clusterboost.jobs.internal.inbox;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jobs.Inbox;
import io.clusterboost.jobs.InboxFile.State;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.launch.LoneWatch;
import io.clusterboost.jobs.internal.stop.Owners;
import io.clusterboost.mapping.internal.storage.Folder;
import io.clusterboost.mapping.internal.storage.Storages;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs one inbox on this node. Its files and its jobs have a thread each, so that reading a large file delays no launch
 * and no pulse.
 */
final class InboxDriver {

    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(50);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);
    private static final Duration BUSY_PAUSE = Duration.ofMillis(500);

    private final Inbox inbox;
    private final Folder folder;
    private final ArrivalTable table;
    private final Intake intake;
    private final Loads loads;
    private final LoneWatch watch;
    private volatile List<Arrival> open = List.of();
    private volatile @Nullable String problem;

    InboxDriver(Inbox inbox, Storages storages, Sql sql, Jobs jobs, Owners owners, LoneWatch watch) {
        String location = inbox.location();
        int nameStart = Math.max(location.lastIndexOf('/'), location.lastIndexOf('\\')) + 1;
        boolean patterned = location.substring(nameStart).matches("(?s).*[*?].*");
        String place = patterned ? location.substring(0, nameStart) : location;
        this.inbox = inbox;
        this.folder = storages.of(place).folder(place);
        this.table = new ArrivalTable(sql, inbox.name());
        this.intake = new Intake(
                folder,
                table,
                new Settling(patterned ? location.substring(nameStart) : "*", inbox.settleTime(), System::nanoTime));
        this.loads =
                new Loads(folder, table, new ContentLauncher(jobs, owners, inbox.job(), table), inbox.filesAtOnce());
        this.watch = watch;
    }

    Inbox inbox() {
        return inbox;
    }

    Folder folder() {
        return folder;
    }

    ArrivalTable table() {
        return table;
    }

    Intake intake() {
        return intake;
    }

    Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    /** Short enough that a file is taken soon after it has settled. */
    Duration pause() {
        return Duration.ofMillis(Math.max(
                SHORTEST_PAUSE.toMillis(),
                Math.min(LONGEST_PAUSE.toMillis(), inbox.settleTime().toMillis() / 4)));
    }

    /** Returns how long to rest before the next look. */
    Duration lookAtFiles(Runnable onChange) {
        try {
            if (intake.look()) {
                onChange.run();
            }
            problem = null;
            return pause();
        } catch (IOException failure) {
            problem = "Cannot list, read or move the files of " + inbox.location() + ": " + failure;
            throw new UncheckedIOException(problem, failure);
        }
    }

    /** Returns how long to rest before the next look. */
    Duration lookAtJobs(Runnable onChange) {
        open = table.open();
        watch.beat(launched());
        try {
            if (loads.look(open)) {
                open = table.open();
                onChange.run();
                return Duration.ZERO;
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        watch.settle(launched());
        return open.isEmpty() ? LONGEST_PAUSE : BUSY_PAUSE;
    }

    /** Whether a shutdown would now stop a job, with no cluster to resume it. */
    boolean isBusyHere() {
        return watch.isAnyRunningHere(launched());
    }

    void leave() {
        if (isBusyHere()) {
            open = table.open();
            watch.leave(launched());
        }
    }

    private List<Launched> launched() {
        return open.stream()
                .filter(arrival -> arrival.state() != State.WAITING)
                .map(arrival -> new Launched(arrival, table))
                .toList();
    }

    private record Launched(Arrival arrival, ArrivalTable table) implements LoneWatch.Watched {

        @Override
        public long executionId() {
            return Objects.requireNonNull(arrival.outcome().executionId());
        }

        @Override
        public LoneWatch.Phase phase() {
            return LoneWatch.Phase.valueOf(arrival.state().name());
        }

        @Override
        public long pulse() {
            return arrival.pulse();
        }

        @Override
        public void raisePulse() {
            table.raisePulse(arrival);
        }

        @Override
        public void enter(LoneWatch.Phase phase, String note) {
            table.change(arrival, arrival.outcome().in(State.valueOf(phase.name()), note));
        }
    }
}
