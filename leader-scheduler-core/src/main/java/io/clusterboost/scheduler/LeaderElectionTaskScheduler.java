package io.clusterboost.scheduler;

import io.clusterboost.scheduler.internal.spring.TaskGate;
import io.clusterboost.scheduler.internal.spring.TaskSource;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ScheduledFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.Trigger;
import org.springframework.util.Assert;

/**
 * Makes the tasks of any {@link TaskScheduler} fire once per cluster, on that scheduler's threads.
 *
 * <p>A {@code @Scheduled} method is named by its class, method and schedule, and a {@link NamedTask} by its name and
 * schedule. A second task of the same name is refused. Any other {@code Runnable} has no name that nodes could agree
 * on: it runs if this node leads at that moment, and nothing is claimed or caught up for it.
 */
public final class LeaderElectionTaskScheduler extends AbstractElectedDecorator implements TaskScheduler {

    private @Nullable TaskScheduler taskScheduler;

    public LeaderElectionTaskScheduler() {
        super(null);
    }

    public LeaderElectionTaskScheduler(LeaderElection leaderElection, TaskScheduler taskScheduler) {
        super(leaderElection);
        this.taskScheduler = taskScheduler;
    }

    public void setTaskScheduler(TaskScheduler taskScheduler) {
        this.taskScheduler = taskScheduler;
    }

    @Override
    public void afterPropertiesSet() {
        TaskSource.checkSpring();
        gate();
    }

    @Override
    public Clock getClock() {
        return gate().getClock();
    }

    @Override
    public @Nullable ScheduledFuture<?> schedule(Runnable task, Trigger trigger) {
        return gate().schedule(task, trigger);
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, Instant startTime) {
        return gate().schedule(task, startTime);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Instant startTime, Duration period) {
        return gate().scheduleAtFixedRate(task, startTime, period);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Duration period) {
        return gate().scheduleAtFixedRate(task, period);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Instant startTime, Duration delay) {
        return gate().scheduleWithFixedDelay(task, startTime, delay);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Duration delay) {
        return gate().scheduleWithFixedDelay(task, delay);
    }

    private TaskGate gate() {
        Assert.state(taskScheduler != null, "LeaderElectionTaskScheduler needs its taskScheduler property");
        return new TaskGate(schedules(), taskScheduler, gating(), TaskSource::of);
    }
}
