package io.clusterboost.steps;

import io.clusterboost.steps.internal.jpa.EntityQuery;
import io.clusterboost.steps.internal.jpa.JpaSource;
import jakarta.persistence.EntityManagerFactory;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Where sources of JPA entities come from. Thread-safe. */
public final class Entities {

    private final Supplier<EntityManagerFactory> factory;

    Entities(Supplier<EntityManagerFactory> factory) {
        this.factory = factory;
    }

    /** The entities of another persistence unit. */
    public Entities using(EntityManagerFactory other) {
        return new Entities(() -> other);
    }

    /** All entities of a type, in the order of their ids. */
    public <T> EntitySource<T> of(Class<T> type) {
        return new JpaSource<>(new EntityQuery<>(factory.get(), type, List.of(), Map.of(), List.of(), false), false);
    }
}
