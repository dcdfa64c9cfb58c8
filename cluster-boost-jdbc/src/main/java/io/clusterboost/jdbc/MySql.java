package io.clusterboost.jdbc;

import java.sql.Connection;

/** MySQL, where it departs from MariaDB. */
final class MySql extends MariaDb {

    MySql() {
        super("MySQL");
    }

    @Override
    public Surroundings surroundings() {
        return new MariaDbSurroundings("innodb_tables");
    }

    @Override
    public Reads reads() {
        return new MySqlReads();
    }

    @Override
    public Writes writes() {
        return new MySqlWrites();
    }

    private static final class MySqlReads extends MariaDbReads {

        /** From 9.5 on, the answer is a tree unless the table is asked for. */
        @Override
        String explain() {
            return "explain format=traditional ";
        }
    }

    private static final class MySqlWrites extends MariaDbWrites {

        @Override
        public boolean sendsBulk(Connection connection) {
            return false;
        }
    }
}
