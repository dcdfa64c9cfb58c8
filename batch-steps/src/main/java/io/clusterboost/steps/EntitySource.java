package io.clusterboost.steps;

import io.clusterboost.readers.Source;
import java.util.Map;

/**
 * JPA entities by ranges of their id, for a parallel step. They are read in the chunk's transaction, so they are
 * managed: lazy associations load, and changes commit with the checkpoint. Each chunk has a persistence context of its
 * own. Immutable and thread-safe: each setting gives a new source.
 */
public interface EntitySource<T> extends Source<T> {

    /** Keeps the entities that meet a condition in JPQL, in which the entity is {@code e}. Conditions add up. */
    default EntitySource<T> where(String condition) {
        return where(condition, Map.of());
    }

    default EntitySource<T> where(String condition, String name, Object value) {
        return where(condition, Map.of(name, value));
    }

    EntitySource<T> where(String condition, Map<String, ?> parameters);

    /** Loads these associations with each page, and not one entity at a time. */
    EntitySource<T> fetch(String... associations);

    /** Declares that the step changes none of these entities, so that it may write to another database. */
    EntitySource<T> readOnly();

    /** Lets an export or a replace read each entity as it stands when its turn comes, and not at one point in time. */
    EntitySource<T> live();
}
