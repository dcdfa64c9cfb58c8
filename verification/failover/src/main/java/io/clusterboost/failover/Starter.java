package io.clusterboost.failover;

import io.clusterboost.test.Application;
import java.util.regex.Pattern;

/** The starter that a node is built with. */
enum Starter {
    /** {@code batch-cluster-starter}. */
    IGNITE,
    /** {@code batch-cluster-jdbc-starter}. */
    JDBC;

    /** A jar, or a module of this build. */
    private static final Pattern ONLY_FOR_IGNITE = Pattern.compile(
            ".*/(batch-cluster-starter|cluster-boost-ignite|ignite-|fory-)[^/]*(\\.jar|/target/classes)");

    Application application(Class<?> mainClass) {
        return Application.of(
                mainClass,
                entry -> this == IGNITE
                        || !ONLY_FOR_IGNITE.matcher(entry.toString()).matches());
    }
}
