package io.clusterboost.steps;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What MariaDB and MySQL share. */
abstract class MySqlFamilyChanges extends ChangesContract {

    @Override
    String instantType() {
        return "timestamp(6)";
    }

    @Override
    String localType() {
        return "datetime";
    }

    @Override
    void letSeeTransactions(String user) {
        rig.database.execute("grant process on *.* to " + user);
    }

    @Test
    void missesNothingOfAPreparedTransaction() throws SQLException {
        assertMissesNothingOfAPreparedTransaction(
                List.of("xa start 'late'", "%s", "xa end 'late'", "xa prepare 'late'"), "xa commit 'late'");
    }
}
