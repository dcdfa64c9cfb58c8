package io.clusterboost.batch.internal.guard;

import io.clusterboost.batch.BatchClusterAutoConfiguration;
import io.clusterboost.batch.internal.ownership.Ownership;
import io.clusterboost.batch.internal.recovery.Recovery;
import io.clusterboost.batch.internal.recovery.Resumptions;
import io.clusterboost.batch.internal.recovery.Stops;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.steps.internal.repository.RepositoryAccess;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Wires the guards. */
@AutoConfiguration(after = BatchClusterAutoConfiguration.class)
@ConditionalOnBean(BatchClusterAutoConfiguration.class)
final class GuardAutoConfiguration {

    @Bean
    static StartUpLaunchCheck batchStartUpLaunchCheck(Environment environment) {
        return new StartUpLaunchCheck(environment);
    }

    @Bean
    static GuardInstaller batchGuardInstaller(BeanFactory beans) {
        return new GuardInstaller(beans);
    }

    @Bean
    RepositoryGuard batchRepositoryGuard(Ownership ownership, RepositoryAccess access, Resumptions resumptions) {
        return new RepositoryGuard(ownership, access, resumptions);
    }

    @Bean
    OperatorGuard batchOperatorGuard(
            RepositoryAccess access,
            Ownership ownership,
            NodeRegistry registry,
            Recovery recovery,
            Stops stops,
            Resumptions resumptions) {
        return new OperatorGuard(
                access, ownership, new LaunchGate(ownership, recovery, access, registry.lease()), stops, resumptions);
    }
}
