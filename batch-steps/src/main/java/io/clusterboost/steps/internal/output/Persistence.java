package io.clusterboost.steps.internal.output;

import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.PlatformTransactionManager;

/** What a step needs to know of JPA, which the application may not have. */
public interface Persistence {

    Persistence NONE = new Persistence() {};

    /** An entity manager factory and its database. */
    record Unit(Object factory, @Nullable DataSource dataSource) {}

    /** The unit of this entity manager factory, writer or transaction manager. */
    default Optional<Unit> unitOf(@Nullable Object part) {
        return Optional.empty();
    }

    /** Detaches the entities of the thread's transaction, and drops the changes that have not been sent. */
    default void clear() {}

    /** The application's JPA transaction manager for this database, if it has just one. */
    default Optional<PlatformTransactionManager> managerOf(DataSource dataSource) {
        return Optional.empty();
    }

    /** The tenant that this factory, writer or transaction manager has on the calling thread. */
    default Optional<String> tenantOf(Object part) {
        return Optional.empty();
    }
}
