package io.clusterboost.scheduler;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.impl.SchedulerRepository;
import org.quartz.impl.StdScheduler;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.core.Ordered;
import org.springframework.scheduling.quartz.SchedulerFactoryBean;
import org.springframework.util.ClassUtils;

/** Puts a gate before each Quartz scheduler that is a bean, and ends their start-up with that of the context. */
final class QuartzGateInstaller implements BeanPostProcessor, ApplicationListener<ContextRefreshedEvent>, Ordered {

    private static final Log log = LogFactory.getLog(QuartzGateInstaller.class);

    private static final boolean SPRING_SUPPORT = ClassUtils.isPresent(
            "org.springframework.scheduling.quartz.SchedulerFactoryBean", QuartzGateInstaller.class.getClassLoader());

    private final ConfigurableApplicationContext context;
    private final List<QuartzGate> gates = new CopyOnWriteArrayList<>();
    private volatile boolean started;

    QuartzGateInstaller(ConfigurableApplicationContext context) {
        this.context = context;
    }

    /** Lists the schedulers that Quartz's own factory has made and that are no beans. They may be anyone's in this JVM. */
    static void listStrays(ClusterSchedules schedules) {
        SchedulerRepository repository = SchedulerRepository.getInstance();
        List<Scheduler> all;
        synchronized (repository) {
            all = List.copyOf(repository.lookupAll());
        }
        for (Scheduler scheduler : all) {
            try {
                String name = "Quartz scheduler " + scheduler.getSchedulerName();
                if (scheduler instanceof StdScheduler
                        && scheduler.isStarted()
                        && !scheduler.getMetaData().isJobStoreClustered()
                        && QuartzGate.find(scheduler).isEmpty()
                        && schedules.tasks().addPerNode(name)) {
                    log.warn(name
                            + " is no bean, so its triggers fire on every node. Make it one to have them fire once.");
                }
            } catch (SchedulerException failure) {
                log.debug("Could not look at a Quartz scheduler", failure);
            }
        }
    }

    /** A factory bean's product is processed only if someone asks for it, so it is fetched here. */
    @Override
    public Object postProcessAfterInitialization(Object bean, String beanName) {
        Object product = SPRING_SUPPORT && bean instanceof SchedulerFactoryBean factory ? factory.getScheduler() : bean;
        if (AopProxyUtils.getSingletonTarget(product) instanceof StdScheduler target) {
            product = target;
        }
        if (product instanceof StdScheduler scheduler) {
            try {
                gate(scheduler).ifPresent(started ? QuartzGate::endStartUp : gates::add);
            } catch (SchedulerException failure) {
                throw new IllegalStateException(
                        "Could not read the triggers of the Quartz scheduler " + beanName, failure);
            }
        }
        return bean;
    }

    @Override
    public void onApplicationEvent(ContextRefreshedEvent event) {
        if (event.getApplicationContext().equals(context)) {
            started = true;
            gates.forEach(QuartzGate::endStartUp);
        }
    }

    /** Before the application's listeners, so that the triggers which they add count as added at run time. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    /** An application's own job factory may name another election. */
    private Optional<QuartzGate> gate(Scheduler scheduler) throws SchedulerException {
        return QuartzCore.of(scheduler).core().getJobFactory() instanceof LeaderElectionJobFactory own
                ? own.gate(scheduler)
                : QuartzGate.of(
                        scheduler,
                        context.getBean(ClusterSchedules.class),
                        context.getBean(LeaderProperties.class).gating(context));
    }
}
