package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import java.util.List;

class H2LookUpIT extends LookUpContract {

    @Override
    TestDatabase database() {
        return TestDatabase.h2();
    }

    @Override
    List<String> textTypes() {
        return List.of("varchar(8)", "char(8)", "varchar_ignorecase(8)");
    }

    @Override
    String timestamp() {
        return "timestamp(6)";
    }
}
