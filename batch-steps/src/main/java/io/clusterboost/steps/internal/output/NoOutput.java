package io.clusterboost.steps.internal.output;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.steps.internal.partition.Partition;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;

/** For a step that only sends. Its events commit with its checkpoints, in the application's database. */
public record NoOutput<O>() implements Output<O> {

    @Override
    public Opened<O> open(Sql sql, String runId, Partition partition) {
        return new Opened<O>(chunk -> {}, UnaryOperator.identity());
    }

    @Override
    public Optional<DataSource> dataSource() {
        return Optional.empty();
    }
}
