package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("mysql")
class MySqlLookUpIT extends MySqlFamilyLookUp {

    @Override
    TestDatabase database() {
        return TestDatabase.mysql();
    }

    @Override
    List<String> textTypes() {
        return List.of(
                "varchar(8) collate utf8mb4_0900_ai_ci",
                "varchar(8) collate utf8mb4_bin",
                "char(8) collate latin1_german2_ci");
    }
}
