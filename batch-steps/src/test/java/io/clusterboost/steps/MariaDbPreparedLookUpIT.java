package io.clusterboost.steps;

import java.util.List;

/** The same with statements that the server prepares, where it has to guess the keys' types. */
class MariaDbPreparedLookUpIT extends MariaDbLookUpIT {

    @Override
    StepRig newRig() {
        return new StepRig(
                database(), List.of(), "spring.datasource.hikari.data-source-properties.useServerPrepStmts=true");
    }
}
