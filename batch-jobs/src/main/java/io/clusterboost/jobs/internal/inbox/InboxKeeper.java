package io.clusterboost.jobs.internal.inbox;

import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.jobs.internal.launch.Keeper;
import java.util.List;
import java.util.stream.Stream;

/** Keeps the threads of all inboxes. */
final class InboxKeeper extends Keeper {

    private final List<InboxDriver> drivers;

    InboxKeeper(List<InboxDriver> drivers) {
        super(true);
        this.drivers = drivers;
    }

    List<InboxDriver> drivers() {
        return drivers;
    }

    @Override
    protected List<Loop> newLoops() {
        return drivers.stream().flatMap(this::loopsOf).toList();
    }

    @Override
    protected boolean isBusyHere() {
        return drivers.stream().anyMatch(InboxDriver::isBusyHere);
    }

    @Override
    protected void leave() {
        drivers.forEach(InboxDriver::leave);
    }

    private Stream<Loop> loopsOf(InboxDriver driver) {
        String name = "batch-inbox-" + driver.inbox().name();
        return Stream.of(
                new Loop(name + "-files", driver.pause(), () -> driver.lookAtFiles(this::wake)),
                new Loop(name + "-jobs", () -> driver.lookAtJobs(this::wake)));
    }
}
