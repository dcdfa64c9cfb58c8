package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;

class H2RecipesIT extends RecipesContract {

    @Override
    TestDatabase database() {
        return TestDatabase.h2();
    }
}
