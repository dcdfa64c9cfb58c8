package io.clusterboost.jobs.internal.routine;

import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.jobs.internal.launch.Keeper;
import java.util.List;

/** Gives each routine a thread that looks at it. */
final class RoutineKeeper extends Keeper {

    private final List<RoutineDriver> drivers;
    private final boolean launches;

    RoutineKeeper(List<RoutineDriver> drivers, boolean launches) {
        super(launches);
        this.drivers = drivers;
        this.launches = launches;
    }

    List<RoutineDriver> drivers() {
        return drivers;
    }

    @Override
    protected List<Loop> newLoops() {
        return drivers.stream()
                .map(driver ->
                        new Loop("batch-routine-" + driver.plan().name(), launches ? driver::look : driver::watch))
                .toList();
    }

    @Override
    protected boolean isBusyHere() {
        return drivers.stream().anyMatch(RoutineDriver::isBusyHere);
    }

    @Override
    protected void leave() {
        drivers.forEach(RoutineDriver::leave);
    }
}
