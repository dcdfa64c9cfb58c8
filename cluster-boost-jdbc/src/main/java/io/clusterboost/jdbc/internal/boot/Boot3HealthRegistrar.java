package io.clusterboost.jdbc.internal.boot;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.ClassUtils;

/**
 * Registers a health indicator under Spring Boot 3, and does nothing under a later one. It goes by names, since the jars
 * are compiled against Spring Boot 4.
 */
public abstract class Boot3HealthRegistrar implements ImportBeanDefinitionRegistrar {

    private static final String INDICATOR = "org.springframework.boot.actuate.health.HealthIndicator";
    private static final String BUILDER = "org.springframework.boot.actuate.health.Health$Builder";

    private final String id;
    private final Environment environment;
    private final ClassLoader loader;
    private final Supplier<Supplier<HealthReport>> source;

    /** @param source is asked once, when the indicator's bean is made */
    protected Boot3HealthRegistrar(
            String id, Environment environment, ClassLoader loader, Supplier<Supplier<HealthReport>> source) {
        this.id = id;
        this.environment = environment;
        this.loader = loader;
        this.source = source;
    }

    @Override
    public final void registerBeanDefinitions(AnnotationMetadata importer, BeanDefinitionRegistry registry) {
        String name = id + "HealthIndicator";
        if (ClassUtils.isPresent(INDICATOR, loader) && isEnabled() && !registry.containsBeanDefinition(name)) {
            registry.registerBeanDefinition(name, definitionOf(ClassUtils.resolveClassName(INDICATOR, loader)));
        }
    }

    private boolean isEnabled() {
        boolean byDefault = environment.getProperty("management.health.defaults.enabled", Boolean.class, true);
        return environment.getProperty("management.health." + id + ".enabled", Boolean.class, byDefault);
    }

    private <T> RootBeanDefinition definitionOf(Class<T> indicator) {
        return new RootBeanDefinition(indicator, () -> {
            Supplier<HealthReport> report = source.get();
            Callable<Object> health = () -> healthOf(report);
            return MethodHandleProxies.asInterfaceInstance(indicator, handleOf(health));
        });
    }

    private static MethodHandle handleOf(Callable<Object> work) {
        try {
            return MethodHandles.publicLookup()
                    .findVirtual(Callable.class, "call", MethodType.methodType(Object.class))
                    .bindTo(work);
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private Object healthOf(Supplier<HealthReport> source) throws ReflectiveOperationException {
        HealthReport report = reportOf(source);
        Class<?> type = ClassUtils.resolveClassName(BUILDER, loader);
        Object builder = type.getConstructor().newInstance();
        type.getMethod(report.up() ? "up" : "down").invoke(builder);
        type.getMethod("withDetails", Map.class).invoke(builder, report.details());
        return type.getMethod("build").invoke(builder);
    }

    /** As Spring Boot's {@code AbstractHealthIndicator} treats a check that throws. */
    private HealthReport reportOf(Supplier<HealthReport> source) {
        try {
            return source.get();
        } catch (RuntimeException failure) {
            LogFactory.getLog(getClass()).warn("The health check '" + id + "' failed", failure);
            return new HealthReport(false, Map.of("error", failure.toString()));
        }
    }
}
