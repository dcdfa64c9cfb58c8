package io.clusterboost.scheduler;

import io.clusterboost.scheduler.internal.fires.AbstractScheduleManager;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationContextAware;
import org.springframework.util.Assert;

/** One manager over all the schedules of an application context, Spring's and Quartz's. Declare it as primary. */
public final class ScheduleManagers extends AbstractScheduleManager implements ApplicationContextAware {

    private @Nullable ApplicationContext context;

    public ScheduleManagers() {}

    @Override
    public void setApplicationContext(ApplicationContext context) {
        this.context = context;
    }

    /** Decorators on one election share its schedules, which are then told once. */
    @Override
    protected List<ElectionSchedules> targets() {
        Assert.state(context != null, "ScheduleManagers works only as a bean");
        List<ElectionSchedules> all = Stream.of(
                        beans(context, ElectionSchedules.class),
                        beans(context, AbstractElectedDecorator.class).map(AbstractElectedDecorator::schedules),
                        beans(context, LeaderElection.class)
                                .flatMap(election -> election.getSchedules().stream())
                                .map(ElectionSchedules.class::cast))
                .flatMap(Function.identity())
                .distinct()
                .toList();
        Assert.state(
                !all.isEmpty(),
                "ScheduleManagers found no LeaderElection, LeaderElectionTaskScheduler or LeaderElectionJobFactory bean");
        return all;
    }

    private static <T> Stream<T> beans(ApplicationContext context, Class<T> type) {
        return context.getBeansOfType(type).values().stream();
    }
}
