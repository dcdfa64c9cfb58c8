package io.clusterboost.scheduler.internal.spring;

import io.clusterboost.scheduler.LeaderElectionTaskScheduler;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.fires.Gating;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.scheduling.config.ScheduledTaskRegistrar;
import org.springframework.scheduling.config.TaskSchedulerRouter;
import org.springframework.scheduling.support.ScheduledMethodRunnable;

/** Puts a gate before the scheduler of each registrar that is a bean, as that of {@code <task:scheduled-tasks>} is. */
public final class RegistrarGateInstaller implements BeanPostProcessor, DisposableBean {

    private final ConfigurableApplicationContext context;

    /** With no beans to choose from, it makes the one thread that a registrar without a scheduler would. */
    private final TaskSchedulerRouter ownThread = new TaskSchedulerRouter();

    public RegistrarGateInstaller(ConfigurableApplicationContext context) {
        this.context = context;
        ownThread.setBeanFactory(new DefaultListableBeanFactory());
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String beanName) {
        if (bean instanceof ScheduledTaskRegistrar registrar
                && !(registrar.getScheduler() instanceof LeaderElectionTaskScheduler)) {
            registrar.setTaskScheduler(new TaskGate(
                    context.getBean(ElectionSchedules.class),
                    Objects.requireNonNullElse(registrar.getScheduler(), ownThread),
                    context.getBean(Gating.class),
                    this::sourceOf));
        }
        return bean;
    }

    @Override
    public void destroy() {
        ownThread.destroy();
    }

    /** By its bean, as a {@code @Scheduled} method is, so that two beans of one class are two tasks. */
    @SuppressWarnings("ReferenceEquality") // Two beans may be equal.
    private Optional<TaskSource> sourceOf(Runnable task) {
        ConfigurableListableBeanFactory beans = context.getBeanFactory();
        return TaskSource.unwrap(task) instanceof ScheduledMethodRunnable method
                ? Stream.of(beans.getSingletonNames())
                        .filter(name -> beans.getSingleton(name) == method.getTarget())
                        .findFirst()
                        .map(name -> TaskSource.ofMethod(name, method))
                        .or(() -> TaskSource.of(task))
                : TaskSource.of(task);
    }
}
