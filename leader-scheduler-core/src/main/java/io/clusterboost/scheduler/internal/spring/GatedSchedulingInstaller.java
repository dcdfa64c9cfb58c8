package io.clusterboost.scheduler.internal.spring;

import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;

/** Puts {@link GatedSchedulingPostProcessor} in the place of the processor that {@code @EnableScheduling} registers. */
public final class GatedSchedulingInstaller implements BeanDefinitionRegistryPostProcessor {

    /** Spring 6 and 7 put different packages before it. */
    private static final String NAME_END = ".internalScheduledAnnotationProcessor";

    @Override
    public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {
        TaskSource.checkSpring();
        for (String name : registry.getBeanDefinitionNames()) {
            if (name.endsWith(NAME_END)) {
                RootBeanDefinition gated = new RootBeanDefinition(GatedSchedulingPostProcessor.class);
                gated.setRole(BeanDefinition.ROLE_INFRASTRUCTURE);
                gated.setPropertyValues(registry.getBeanDefinition(name).getPropertyValues());
                registry.removeBeanDefinition(name);
                registry.registerBeanDefinition(name, gated);
            }
        }
    }
}
