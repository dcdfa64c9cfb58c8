package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class MariaDbLookUpIT extends MySqlFamilyLookUp {

    @Override
    TestDatabase database() {
        return TestDatabase.mariadb();
    }

    @Override
    List<String> textTypes() {
        return List.of(
                "varchar(8) collate utf8mb4_unicode_ci",
                "varchar(8) collate utf8mb4_nopad_bin",
                "char(8) collate latin1_german2_ci");
    }
}
