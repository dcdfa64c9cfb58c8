package io.clusterboost.scheduler.internal.quartz;

import io.clusterboost.scheduler.LeaderElectionJobFactory;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.fires.Gating;
import io.clusterboost.scheduler.internal.support.Singletons;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.impl.StdScheduler;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.core.Ordered;
import org.springframework.scheduling.quartz.SchedulerFactoryBean;
import org.springframework.util.ClassUtils;

/** Puts a gate before the Quartz schedulers of a context and its children, and ends their start-up with theirs. */
public final class QuartzGateInstaller
        implements BeanPostProcessor, ApplicationListener<ContextRefreshedEvent>, Ordered {

    private static final boolean SPRING_SUPPORT = ClassUtils.isPresent(
            "org.springframework.scheduling.quartz.SchedulerFactoryBean", QuartzGateInstaller.class.getClassLoader());

    /** Asks an application's own job factory for its gate. */
    @FunctionalInterface
    public interface OwnGates {
        Optional<QuartzGate> gate(LeaderElectionJobFactory factory, Scheduler scheduler) throws SchedulerException;
    }

    private final ConfigurableApplicationContext context;
    private final OwnGates ownGates;
    private final List<QuartzGate> gates = new CopyOnWriteArrayList<>();
    private final StrayQuartz strays = new StrayQuartz();
    private volatile boolean started;

    public QuartzGateInstaller(ConfigurableApplicationContext context, OwnGates ownGates) {
        this.ownGates = ownGates;
        this.context = context;
    }

    /** Lists the schedulers that have no gate, in Quartz's own registry and in the context's parents. */
    public static void listStrays(ApplicationContext context, ElectionSchedules schedules) {
        Stream.concat(
                        StrayQuartz.all().stream(),
                        Singletons.lineage(context).flatMap(QuartzGateInstaller::schedulersIn))
                .forEach(scheduler -> StrayQuartz.list(scheduler, schedules));
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String beanName) {
        try {
            Optional<Scheduler> scheduler = schedulerOf(bean);
            if (scheduler.isPresent()) {
                gate(scheduler.get()).ifPresent(started ? QuartzGate::endStartUp : gates::add);
            }
            if (!started) {
                strays.hold();
            }
        } catch (SchedulerException failure) {
            throw new IllegalStateException("Could not read the triggers of the Quartz scheduler " + beanName, failure);
        }
        return bean;
    }

    /** A child's beans, and those that were made before this one, have not been through it. */
    @Override
    public void onApplicationEvent(ContextRefreshedEvent event) {
        List<Scheduler> schedulers =
                new ArrayList<>(schedulersIn(event.getApplicationContext()).toList());
        boolean own = event.getApplicationContext().equals(context);
        try {
            if (own) {
                started = true;
                schedulers.addAll(strays.appeared());
                gates.forEach(QuartzGate::endStartUp);
            }
            for (Scheduler scheduler : schedulers) {
                gate(scheduler).ifPresent(QuartzGate::endStartUp);
            }
            if (own) {
                strays.release();
            }
        } catch (SchedulerException failure) {
            throw new IllegalStateException("Could not read the triggers of a Quartz scheduler", failure);
        }
    }

    /** Before the application's listeners, so that the triggers which they add count as added at run time. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    private static Stream<Scheduler> schedulersIn(ApplicationContext owner) {
        return Singletons.of(owner, Object.class).flatMap(bean -> schedulerOf(bean).stream());
    }

    /** A factory bean's product is processed only if someone asks for it, so it is fetched here. */
    private static Optional<Scheduler> schedulerOf(Object bean) {
        Object product = SPRING_SUPPORT && bean instanceof SchedulerFactoryBean factory ? factory.getScheduler() : bean;
        if (product instanceof Scheduler && AopProxyUtils.getSingletonTarget(product) instanceof StdScheduler target) {
            return Optional.of(target);
        }
        return product instanceof StdScheduler scheduler ? Optional.of(scheduler) : Optional.empty();
    }

    /** An application's own job factory may name another election. */
    private Optional<QuartzGate> gate(Scheduler scheduler) throws SchedulerException {
        return QuartzCore.of(scheduler).core().getJobFactory() instanceof LeaderElectionJobFactory own
                ? ownGates.gate(own, scheduler)
                : QuartzGate.of(scheduler, context.getBean(ElectionSchedules.class), context.getBean(Gating.class));
    }
}
