package io.clusterboost.scheduler;

import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.scheduling.config.TaskManagementConfigUtils;

/** Puts {@link GatedSchedulingPostProcessor} in the place of the processor that {@code @EnableScheduling} registers. */
final class GatedSchedulingInstaller implements BeanDefinitionRegistryPostProcessor {

    private static final String NAME = TaskManagementConfigUtils.SCHEDULED_ANNOTATION_PROCESSOR_BEAN_NAME;

    @Override
    public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {
        if (registry.containsBeanDefinition(NAME)) {
            RootBeanDefinition gated = new RootBeanDefinition(GatedSchedulingPostProcessor.class);
            gated.setRole(BeanDefinition.ROLE_INFRASTRUCTURE);
            gated.setPropertyValues(registry.getBeanDefinition(NAME).getPropertyValues());
            registry.removeBeanDefinition(NAME);
            registry.registerBeanDefinition(NAME, gated);
        }
    }
}
