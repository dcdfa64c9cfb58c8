package io.clusterboost.scheduler.internal.spring;

import io.clusterboost.scheduler.LeaderElectionTaskScheduler;
import io.clusterboost.scheduler.NamedTask;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.fires.TaskRegistry;
import java.util.ArrayList;
import java.util.List;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.concurrent.ScheduledExecutorFactoryBean;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.scheduling.support.ScheduledMethodRunnable;

/**
 * Lists as per-node what code hands straight to a scheduler bean. Only Spring's own thread pool is watched task by task,
 * since the other schedulers have final methods, which a proxy would break. Those are listed as a whole.
 */
public final class DirectTasks implements BeanPostProcessor, SmartInitializingSingleton {

    private final BeanFactory beans;

    /** Kept until all beans exist, since the election may depend on the one that schedules a task. */
    private final List<String> early = new ArrayList<>();

    private @Nullable TaskRegistry tasks;

    public DirectTasks(BeanFactory beans) {
        this.beans = beans;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String beanName) {
        if (bean.getClass() == ThreadPoolTaskScheduler.class) {
            ProxyFactory proxy = new ProxyFactory(bean);
            proxy.setProxyTargetClass(true);
            proxy.addAdvice((MethodInterceptor) this::watch);
            return proxy.getProxy();
        }
        if (bean instanceof ScheduledExecutorFactoryBean
                || (bean instanceof TaskScheduler && !(bean instanceof LeaderElectionTaskScheduler))) {
            list(beanName + " (tasks handed straight to this scheduler)");
        }
        return bean;
    }

    @Override
    public void afterSingletonsInstantiated() {
        TaskRegistry registry = beans.getBean(ElectionSchedules.class).tasks();
        synchronized (this) {
            tasks = registry;
            early.forEach(registry::addPerNode);
            early.clear();
        }
    }

    private @Nullable Object watch(MethodInvocation call) throws Throwable {
        if (call.getMethod().getName().startsWith("schedule")
                && !TaskGate.isCalling()
                && call.getArguments()[0] instanceof Runnable task) {
            list(nameOf(task));
        }
        return call.proceed();
    }

    /** By its code and never by a name of its own, since an application may schedule any number of tasks. */
    private static String nameOf(Runnable task) {
        Runnable code = TaskSource.unwrap(task);
        if (code instanceof ScheduledMethodRunnable method) {
            return method.toString();
        }
        return TaskSource.ofUnnamed(code instanceof NamedTask named ? named.task() : code)
                .name();
    }

    private synchronized void list(String name) {
        if (tasks == null) {
            early.add(name);
        } else {
            tasks.addPerNode(name);
        }
    }
}
