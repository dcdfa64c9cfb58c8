package io.clusterboost.batch.internal.guard;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.target.EmptyTargetSource;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.support.StaticListableBeanFactory;

class GuardInstallerTest {

    interface OwnRepository extends JobRepository {
        int countFailures();
    }

    @Test
    void anApplicationsOwnMethodIsNotTakenForSpringBatchs() {
        Object own = ProxyFactory.getProxy(OwnRepository.class, EmptyTargetSource.INSTANCE);

        Object guarded = new GuardInstaller(new StaticListableBeanFactory()).postProcessAfterInitialization(own, "own");

        assertThat(((Advised) guarded).getAdvisors()).hasSize(2);
    }
}
