package io.clusterboost.jdbc.internal.migration;

import io.clusterboost.jdbc.internal.dialect.Sql;

/** Indexes that a module needs on tables that are not its own. It is named in {@code spring.factories}. */
public interface ExtraIndexes {

    /** Adds those that are missing, and does nothing in a database that lacks the tables. */
    void addTo(Sql database);
}
