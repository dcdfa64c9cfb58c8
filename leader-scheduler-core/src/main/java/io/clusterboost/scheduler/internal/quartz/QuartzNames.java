package io.clusterboost.scheduler.internal.quartz;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.quartz.JobDetail;
import org.quartz.Trigger;
import org.quartz.utils.Key;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.MethodInvoker;

/** Names a Quartz trigger's task, and finds its annotations. Made-up keys differ between nodes, so they are left out. */
final class QuartzNames {

    private static final String BY_QUARTZ = "\\p{XDigit}{12}-\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

    /** An inner bean's name, or a factory bean's {@code toString()}, which ends in an identity hash. */
    private static final String BY_SPRING =
            "(\\(inner bean\\)|(\\w+\\.)+[A-Z][\\w$]*|.+\\$(child|created))[#@]\\p{XDigit}{4,8}(#\\d+)*";

    private static final Pattern MADE_UP = Pattern.compile(BY_QUARTZ + "|" + BY_SPRING);

    private QuartzNames() {}

    static String of(JobDetail job, Trigger trigger) {
        return given(job.getKey()).orElseGet(() -> codeOf(job))
                + given(trigger.getKey()).map(name -> "." + name).orElse("");
    }

    /** The job's class, or the method that a {@code MethodInvokingJobDetailFactoryBean} calls. */
    static String codeOf(JobDetail job) {
        return invoker(job)
                .map(invoker -> targetClass(invoker).getName() + "." + invoker.getTargetMethod())
                .orElse(job.getJobClass().getName());
    }

    static List<AnnotatedElement> places(JobDetail job) {
        return invoker(job)
                .<List<AnnotatedElement>>map(invoker -> List.of(
                        AopUtils.getMostSpecificMethod(invoker.getPreparedMethod(), targetClass(invoker)),
                        targetClass(invoker),
                        job.getJobClass()))
                .orElse(List.of(job.getJobClass()));
    }

    private static Optional<MethodInvoker> invoker(JobDetail job) {
        return job.getJobDataMap().get("methodInvoker") instanceof MethodInvoker invoker && invoker.isPrepared()
                ? Optional.of(invoker)
                : Optional.empty();
    }

    private static Class<?> targetClass(MethodInvoker invoker) {
        Class<?> type = Objects.requireNonNull(invoker.getTargetClass());
        return Proxy.isProxyClass(type)
                ? AopProxyUtils.ultimateTargetClass(Objects.requireNonNull(invoker.getTargetObject()))
                : ClassUtils.getUserClass(type);
    }

    private static Optional<String> given(Key<?> key) {
        return MADE_UP.matcher(key.getName()).matches()
                ? Optional.empty()
                : Optional.of(Key.DEFAULT_GROUP.equals(key.getGroup()) ? key.getName() : key.toString());
    }
}
