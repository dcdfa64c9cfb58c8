package io.clusterboost.jobs.internal.inbox;

import io.clusterboost.jobs.InboxFile.State;
import io.clusterboost.jobs.internal.inbox.Arrival.Outcome;
import io.clusterboost.jobs.internal.launch.OwnLaunch;
import io.clusterboost.mapping.internal.storage.Folder;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Takes an inbox's open rows to their outcome. Any node follows a job, but only one that sees a file launches its job,
 * since the folder may be on one node's disk. Thread-safe.
 */
record Loads(Folder folder, ArrivalTable table, ContentLauncher launcher, int filesAtOnce) {

    /** Returns whether it has changed a row. */
    boolean look(List<Arrival> open) throws IOException {
        boolean changed = false;
        int running = 0;
        for (Arrival arrival : open) {
            if (arrival.state() != State.WAITING) {
                changed |= store(arrival, launcher.observe(arrival));
                running += arrival.state() == State.LOST ? 0 : 1;
            }
        }
        if (changed || running >= filesAtOnce) {
            return changed;
        }
        for (Arrival arrival : open) {
            Optional<Folder.Entry> file = arrival.state() == State.WAITING
                    ? folder.find(arrival.parcel().working())
                    : Optional.empty();
            if (file.isPresent()) {
                // One at a look, so that nodes which share the folder all launch the same file.
                return launch(arrival, file.get());
            }
        }
        return false;
    }

    private boolean launch(Arrival arrival, Folder.Entry file) {
        if (file.size() != arrival.size()) {
            return store(arrival, Outcome.failed(Intake.STILL_WRITTEN));
        }
        return OwnLaunch.tryOnce(
                        "Job '%s' could not be launched for %s".formatted(launcher.job(), file.name()),
                        () -> launcher.launch(arrival, folder.location(file.name())),
                        Outcome::failed)
                .map(outcome -> store(arrival, outcome))
                .orElse(false);
    }

    /** True also if another node came first, since this one's view is then as old. */
    private boolean store(Arrival arrival, Outcome next) {
        if (next.equals(arrival.outcome())) {
            return false;
        }
        table.change(arrival, next);
        return true;
    }
}
