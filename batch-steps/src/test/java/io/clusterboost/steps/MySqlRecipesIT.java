package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("mysql")
class MySqlRecipesIT extends RecipesContract {

    @Override
    TestDatabase database() {
        return TestDatabase.mysql();
    }
}
