package io.clusterboost.scheduler;

import java.lang.reflect.Method;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.context.ApplicationContext;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.annotation.ScheduledAnnotationBeanPostProcessor;

/**
 * Processes {@code @Scheduled} as Spring does, through a gate. A scheduler is not told which bean a method belongs to,
 * so that is noted here. The scheduler beans stay as they are for their other users.
 */
final class GatedSchedulingPostProcessor extends ScheduledAnnotationBeanPostProcessor {

    @SuppressWarnings("ThreadLocalUsage") // Set only for the length of a call.
    private final ThreadLocal<String> beanInProgress = new ThreadLocal<>();

    private final GatedRegistrar registrar;

    GatedSchedulingPostProcessor() {
        this(new GatedRegistrar());
    }

    private GatedSchedulingPostProcessor(GatedRegistrar registrar) {
        super(registrar);
        this.registrar = registrar;
    }

    @Override
    public void setApplicationContext(ApplicationContext context) {
        super.setApplicationContext(context);
        registrar.setContext(context);
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String beanName) {
        String outer = beanInProgress.get();
        beanInProgress.set(beanName);
        try {
            return super.postProcessAfterInitialization(bean, beanName);
        } finally {
            if (outer == null) {
                beanInProgress.remove();
            } else {
                beanInProgress.set(outer);
            }
        }
    }

    @Override
    protected void processScheduled(Scheduled scheduled, Method method, Object bean) {
        Class<?> type = AopProxyUtils.ultimateTargetClass(bean);
        String beanName = beanInProgress.get();
        // The name of an inner bean holds its identity hash, which differs between nodes.
        String owner = beanName == null || beanName.contains("#") ? type.getName() : beanName;
        registrar.declaring(
                owner, method, type, scheduled.zone(), () -> super.processScheduled(scheduled, method, bean));
    }
}
