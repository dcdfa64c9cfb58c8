package io.clusterboost.steps.internal.jpa;

import io.clusterboost.jdbc.internal.batch.BatchInternals.PrivateField;
import io.clusterboost.steps.internal.output.Persistence;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.database.JpaItemWriter;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.orm.jpa.EntityManagerFactoryInfo;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ReflectionUtils;

/** Recognises the parts of a step that work through JPA. */
public record JpaPersistence(ObjectProvider<PlatformTransactionManager> managers) implements Persistence {

    @Override
    public Optional<Unit> unitOf(@Nullable Object part) {
        if (part instanceof JpaTransactionManager manager) {
            return Optional.ofNullable(manager.getEntityManagerFactory())
                    .map(factory -> new Unit(factory, manager.getDataSource()));
        }
        Object factory =
                part instanceof JpaItemWriter<?> writer ? PrivateField.ENTITY_MANAGER_FACTORY.in(writer) : part;
        return factory instanceof EntityManagerFactory
                ? Optional.of(new Unit(
                        factory, factory instanceof EntityManagerFactoryInfo info ? info.getDataSource() : null))
                : Optional.empty();
    }

    @Override
    public void clear() {
        for (Object resource :
                TransactionSynchronizationManager.getResourceMap().values()) {
            if (resource instanceof EntityManagerHolder holder) {
                holder.getEntityManager().clear();
            }
        }
    }

    @Override
    public Optional<PlatformTransactionManager> managerOf(DataSource dataSource) {
        List<PlatformTransactionManager> fitting = managers.stream()
                .filter(manager ->
                        manager instanceof JpaTransactionManager jpa && dataSource.equals(jpa.getDataSource()))
                .toList();
        return fitting.size() == 1 ? Optional.of(fitting.get(0)) : Optional.empty();
    }

    /** By name, since the application may have another provider than Hibernate. */
    @Override
    public Optional<String> tenantOf(Object part) {
        return unitOf(part).map(Unit::factory).map(factory -> {
            try (EntityManager entities = ((EntityManagerFactory) factory).createEntityManager()) {
                Object session = entities.getDelegate();
                Method getter = ReflectionUtils.findMethod(session.getClass(), "getTenantIdentifierValue");
                if (getter == null) {
                    return null;
                }
                ReflectionUtils.makeAccessible(getter);
                return Objects.toString(ReflectionUtils.invokeMethod(getter, session), null);
            }
        });
    }
}
