package io.clusterboost.test;

import io.clusterboost.test.internal.server.H2Engine;
import java.util.Objects;

/** Points a suite at a server that the kit cannot start. */
public final class ExternalDatabase {

    private ExternalDatabase() {}

    /**
     * The database that {@code test.url}, {@code test.username} and {@code test.password} name. It should be empty, and
     * it keeps the tables that tests create. It has no further users and no other route.
     */
    public static TestDatabase fromSystemProperties() {
        return new TestDatabase(
                new H2Engine(),
                "external",
                Objects.requireNonNull(System.getProperty("test.url"), "Set -Dtest.url to a JDBC URL"),
                System.getProperty("test.username", ""),
                System.getProperty("test.password", ""));
    }
}
