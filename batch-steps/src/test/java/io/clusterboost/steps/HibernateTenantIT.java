package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import java.util.List;
import javax.sql.DataSource;
import org.hibernate.annotations.TenantId;
import org.hibernate.cfg.MultiTenancySettings;
import org.hibernate.context.spi.CurrentTenantIdentifierResolver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;

/** A tenant that only Hibernate's resolver knows, so that every connection looks the same. */
class HibernateTenantIT extends RestartCases {

    private static final ThreadLocal<String> TENANT = ThreadLocal.withInitial(() -> "north");

    @Entity(name = "Booking")
    static class Booking {

        @Id
        int id;

        @TenantId
        String region;
    }

    static class Resolver implements CurrentTenantIdentifierResolver<String> {

        @Override
        public String resolveCurrentTenantIdentifier() {
            return TENANT.get();
        }

        @Override
        public boolean validateExistingCurrentSessions() {
            return false;
        }
    }

    static class Beans {

        @Bean
        LocalContainerEntityManagerFactoryBean entityManagerFactory(DataSource dataSource) {
            LocalContainerEntityManagerFactoryBean factory = new LocalContainerEntityManagerFactoryBean();
            factory.setDataSource(dataSource);
            factory.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
            factory.setManagedTypes(PersistenceManagedTypes.of(Booking.class.getName()));
            factory.getJpaPropertyMap().put(MultiTenancySettings.MULTI_TENANT_IDENTIFIER_RESOLVER, new Resolver());
            return factory;
        }

        @Bean
        JpaTransactionManager transactionManager(EntityManagerFactory factory) {
            return new JpaTransactionManager(factory);
        }
    }

    @Override
    StepRig newRig() {
        return new StepRig(TestDatabase.postgres(), List.of(Beans.class));
    }

    @BeforeEach
    void createBookings() {
        rig.database.execute("drop table if exists booking", "create table booking as select * from " + sales);
    }

    @AfterEach
    void forgetTenant() {
        TENANT.remove();
    }

    @Test
    void oneThatOnlyTheLaunchingThreadHasIsRefused() {
        TENANT.set("south");

        assertThat(failureOf(copyBookings().build())).contains("Hibernate resolves another tenant", "context(...)");
        assertThat(rowsIn(copies)).isZero();
    }

    @Test
    void aContextSetsItAndARestartIsHeldToIt() {
        failHalfWay(copyFor("south"));

        assertThat(refusal(copyFor("north"))).hasMessageContaining("the tenant");
        finish(copyFor("south"));

        assertThat(texts("select region from " + copies)).hasSize(20).containsOnly("south");
    }

    private ParallelStepBuilder copyFor(String tenant) {
        return copyBookings().context(job -> {
            TENANT.set(tenant);
            return TENANT::remove;
        });
    }

    private ParallelStepBuilder copyBookings() {
        return rig.steps
                .named("copy")
                .read(rig.context.getBean(Entities.class).of(Booking.class))
                .process(booking -> pass(new Sale(booking.id, booking.region)))
                .write(write.table(copies, Sale.class))
                .sequential()
                .chunkSize(5);
    }
}
