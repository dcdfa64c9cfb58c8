package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;

class PostgresRecipesIT extends RecipesContract {

    @Override
    TestDatabase database() {
        return TestDatabase.postgres();
    }
}
