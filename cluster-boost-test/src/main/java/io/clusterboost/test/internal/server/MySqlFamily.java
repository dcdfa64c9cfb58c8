package io.clusterboost.test.internal.server;

import io.clusterboost.test.TestDatabase;
import io.clusterboost.test.internal.process.Workspace;
import java.util.List;

/** MySQL and MariaDB start differently, but are administered alike. */
interface MySqlFamily extends Engine {

    @Override
    default String adminDatabase() {
        return "mysql";
    }

    @Override
    default void createDatabase(TestDatabase admin, Workspace workspace, String name) {
        admin.execute("create database " + name);
    }

    @Override
    default void dropDatabase(TestDatabase admin, TestDatabase database) {
        // A session that a test left open would hold the drop up for a day or more.
        admin.execute("set lock_wait_timeout = 10", "drop database " + database.name());
    }

    @Override
    default List<String> createUser(String database, String user, String password) {
        // Connecting to a database takes some right in it, and this one opens no table.
        return List.of(
                "create user " + user + " identified by '" + password + "'",
                "grant show view on " + database + ".* to " + user);
    }
}
