package io.clusterboost.scheduler.internal.spring;

import java.lang.reflect.Method;
import java.util.List;
import java.util.function.UnaryOperator;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.context.ApplicationContext;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.annotation.ScheduledAnnotationBeanPostProcessor;
import org.springframework.scheduling.annotation.Schedules;

/**
 * Processes {@code @Scheduled} as Spring does, through a gate. A scheduler is not told which bean a method belongs to,
 * so that is noted here. The scheduler beans stay as they are for their other users.
 */
final class GatedSchedulingPostProcessor extends ScheduledAnnotationBeanPostProcessor {

    @SuppressWarnings("ThreadLocalUsage") // Set only for the length of a call.
    private final ThreadLocal<String> beanInProgress = new ThreadLocal<>();

    private final GatedRegistrar registrar;
    private UnaryOperator<String> placeholders = UnaryOperator.identity();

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
        placeholders = context.getEnvironment()::resolvePlaceholders;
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
        int position = List.copyOf(AnnotatedElementUtils.getMergedRepeatableAnnotations(
                                method, Scheduled.class, Schedules.class))
                        .indexOf(scheduled)
                + 1;
        registrar.declaring(
                TaskSource.ofMethod(owner, method, type, placeholders.apply(scheduled.zone()), position),
                () -> super.processScheduled(scheduled, method, bean));
    }
}
