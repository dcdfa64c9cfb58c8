package io.clusterboost.scheduler;

import io.clusterboost.scheduler.internal.quartz.QuartzGate;
import java.util.IdentityHashMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.quartz.Job;
import org.quartz.Scheduler;
import org.quartz.SchedulerContext;
import org.quartz.SchedulerException;
import org.quartz.spi.JobFactory;
import org.quartz.spi.TriggerFiredBundle;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationContextAware;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.core.Ordered;
import org.springframework.scheduling.quartz.SchedulerContextAware;
import org.springframework.util.Assert;

/**
 * Makes the triggers that an in-memory Quartz scheduler has at start-up fire once per cluster. Triggers that are added
 * later fire on the node that added them, unless they replace one of those, and a scheduler with a JDBC store is left alone.
 */
public final class LeaderElectionJobFactory extends AbstractElectedDecorator
        implements JobFactory, ApplicationContextAware, SchedulerContextAware {

    private final IdentityHashMap<Scheduler, Optional<QuartzGate>> gates = new IdentityHashMap<>();
    private @Nullable JobFactory jobFactory;
    private @Nullable ApplicationContext context;
    private volatile boolean starting;

    public LeaderElectionJobFactory() {
        super(null);
    }

    public LeaderElectionJobFactory(LeaderElection leaderElection, JobFactory jobFactory) {
        super(leaderElection);
        this.jobFactory = jobFactory;
    }

    public void setJobFactory(JobFactory jobFactory) {
        this.jobFactory = jobFactory;
    }

    @Override
    public void afterPropertiesSet() {
        super.afterPropertiesSet();
        delegate();
    }

    @Override
    public void setApplicationContext(ApplicationContext context) {
        this.context = context;
        if (delegate() instanceof ApplicationContextAware aware) {
            aware.setApplicationContext(context);
        }
    }

    /** {@code SchedulerFactoryBean} calls this. The scheduler's context is the only clue to which scheduler it is. */
    @Override
    public void setSchedulerContext(SchedulerContext schedulerContext) {
        if (delegate() instanceof SchedulerContextAware aware) {
            aware.setSchedulerContext(schedulerContext);
        }
        if (context instanceof ConfigurableApplicationContext configurable && !configurable.isRunning()) {
            starting = true;
            configurable.addApplicationListener(new GateAtStartUp(configurable, schedulerContext));
        }
    }

    @Override
    public Job newJob(TriggerFiredBundle bundle, Scheduler scheduler) throws SchedulerException {
        Optional<QuartzGate> gate = gate(scheduler);
        return gate.isPresent()
                ? gate.get().newJob(bundle, delegate())
                : delegate().newJob(bundle, scheduler);
    }

    /** Without a context to say when the application has started, the first fire does. */
    Optional<QuartzGate> gate(Scheduler scheduler) throws SchedulerException {
        synchronized (gates) {
            if (!gates.containsKey(scheduler)) {
                Optional<QuartzGate> gate = QuartzGate.of(scheduler, schedules(), gating());
                gates.put(scheduler, gate);
                gate.filter(begun -> !starting).ifPresent(QuartzGate::endStartUp);
            }
            return gates.getOrDefault(scheduler, Optional.empty());
        }
    }

    private JobFactory delegate() {
        Assert.state(jobFactory != null, "LeaderElectionJobFactory needs its jobFactory property");
        return jobFactory;
    }

    /** Comes before the application's listeners, so that the triggers which they add count as added at run time. */
    private final class GateAtStartUp implements ApplicationListener<ContextRefreshedEvent>, Ordered {

        private final ApplicationContext owner;
        private final SchedulerContext schedulerContext;

        GateAtStartUp(ApplicationContext owner, SchedulerContext schedulerContext) {
            this.owner = owner;
            this.schedulerContext = schedulerContext;
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // Contexts are maps, and those of two schedulers may be equal.
        public void onApplicationEvent(ContextRefreshedEvent event) {
            if (!event.getApplicationContext().equals(owner)) {
                return;
            }
            starting = false;
            try {
                for (Scheduler scheduler : owner.getBeansOfType(Scheduler.class).values()) {
                    if (scheduler.getContext() == schedulerContext) {
                        gate(scheduler).ifPresent(QuartzGate::endStartUp);
                    }
                }
            } catch (SchedulerException failure) {
                throw new IllegalStateException("Could not read the triggers of a Quartz scheduler", failure);
            }
        }

        @Override
        public int getOrder() {
            return HIGHEST_PRECEDENCE;
        }
    }
}
