package io.clusterboost.steps.internal.crew;

import io.clusterboost.jobs.internal.stop.ShutdownStage;
import io.clusterboost.steps.internal.order.Order;

/** Lets running chunks commit, and their jobs save a final status, before the data sources close. */
public final class StepShutdown extends ShutdownStage {

    private final LocalCrews crews;

    public StepShutdown(LocalCrews crews) {
        super(Order.END_CHUNKS);
        this.crews = crews;
    }

    @Override
    protected void stay() {
        crews.stay();
    }

    @Override
    protected void leave() {
        crews.leave();
        await(crews::isQuiet);
    }
}
