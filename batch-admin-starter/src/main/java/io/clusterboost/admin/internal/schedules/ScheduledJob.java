package io.clusterboost.admin.internal.schedules;

import io.clusterboost.scheduler.Fire;
import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.internal.stored.Recurrence;
import io.clusterboost.scheduler.internal.stored.StoredTask;

/** A schedule as the scheduler sees it. */
record ScheduledJob(Schedule schedule, Firing.Means means) implements StoredTask {

    @Override
    public String name() {
        return schedule.taskName();
    }

    @Override
    public Recurrence recurrence() {
        return schedule.timing().recurrence();
    }

    @Override
    public boolean canRunHere() {
        return means.jobs().launcher().names().contains(schedule.jobName());
    }

    @Override
    public Outcome run(Fire fire) throws InterruptedException {
        return new Firing(means, schedule.id(), fire.scheduledAt().toEpochMilli()).run();
    }

    @Override
    public void retire() {
        means.store()
                .recordIfNeverFired(
                        schedule.id(),
                        means.node(),
                        "It never ran: its time passed in a pause, or longer than leader.catch-up before a node could launch it");
        means.store().end(schedule.id(), Schedule.Status.DONE);
    }
}
