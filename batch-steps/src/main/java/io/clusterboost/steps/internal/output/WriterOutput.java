package io.clusterboost.steps.internal.output;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.mapping.Column;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.stock.Scopes;
import io.clusterboost.steps.internal.stock.StockParts;
import io.clusterboost.steps.internal.stock.StockTerms;
import io.clusterboost.writers.DatabaseWriter;
import io.clusterboost.writers.internal.effects.Destination;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.springframework.batch.infrastructure.item.ItemWriter;

/**
 * An item writer, which a step scope may make anew for each partition.
 *
 * @param contract present if the writer makes the promises of a {@link DatabaseWriter}
 */
public record WriterOutput<O>(ItemWriter<? super O> part, Optional<DatabaseWriter<?>> contract) implements Output<O> {

    /** Call within the step's scope. */
    public WriterOutput(ItemWriter<? super O> part) {
        this(part, StockParts.asDatabaseWriter(part));
    }

    @Override
    public Opened<O> open(Sql sql, String runId, Partition partition) {
        return new Opened<>(Scopes.targetOf(part), UnaryOperator.identity());
    }

    @Override
    public Optional<DataSource> dataSource() {
        return contract.map(DatabaseWriter::dataSource);
    }

    @Override
    public Destination destination() {
        return StockTerms.ofWriter(part);
    }

    @Override
    public List<Column> columns() {
        return contract.map(DatabaseWriter::columns).orElse(List.of());
    }

    @Override
    public boolean isTransactional() {
        return contract.isPresent();
    }

    @Override
    public void requireRollback() {
        contract.ifPresent(DatabaseWriter::requireRollback);
    }

    @Override
    public String routeOf(String runId, List<O> items) {
        return contract.map(writer -> writer.routeOf(items)).orElse("");
    }

    @Override
    public boolean writesInBulk() {
        return contract.filter(DatabaseWriter::writesInBulk).isPresent();
    }
}
