package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;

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
}
