package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.h2.api.Trigger;

class H2ReplaceIT extends ReplaceContract {

    @Override
    TestDatabase database() {
        return TestDatabase.h2();
    }

    @Override
    String grantRows(String user) {
        return "grant select, insert, update, delete on schema public to " + user;
    }

    @Override
    String writeStamp() {
        return "uuid default random_uuid() on update random_uuid()";
    }

    @Override
    void logWrites(String table, String log) {
        rig.database.execute("create trigger %s after insert, update, delete on %s for each row call '%s'"
                .formatted(log, table, Logging.class.getName()));
    }

    /** Writes to the table that has the trigger's name. */
    public static class Logging implements Trigger {

        private String log;

        @Override
        public void init(Connection connection, String schema, String name, String table, boolean before, int type) {
            log = name;
        }

        @Override
        public void fire(Connection connection, Object[] old, Object[] row) throws SQLException {
            String entry = row == null ? "delete " + old[0] : (old == null ? "insert " : "update ") + row[0];
            try (Statement statement = connection.createStatement()) {
                statement.execute("insert into " + log + " values ('" + entry + "')");
            }
        }
    }
}
