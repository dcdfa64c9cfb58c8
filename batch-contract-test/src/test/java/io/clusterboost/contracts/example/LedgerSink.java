package io.clusterboost.contracts.example;

import io.clusterboost.writers.Publication;
import io.clusterboost.writers.Sink;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** Adds a run's entries to the table {@code ledger}, all or none. They wait in {@code ledger_staging}. */
record LedgerSink(DataSource database) implements Sink<LedgerSink.Entry> {

    record Entry(int id, long cents) {}

    @Override
    public Optional<DataSource> dataSource() {
        return Optional.of(database);
    }

    @Override
    public byte[] stage(String run, List<? extends Entry> entries) {
        new JdbcTemplate(database)
                .batchUpdate(
                        "insert into ledger_staging (run, id, cents) values (?, ?, ?)",
                        entries.stream()
                                .map(entry -> new Object[] {run, entry.id(), entry.cents()})
                                .toList());
        return new byte[0];
    }

    @Override
    public void publish(Publication publication) throws Exception {
        publication.once(all -> new JdbcTemplate(database)
                .update(
                        "insert into ledger (id, cents) select id, cents from ledger_staging where run = ?",
                        all.run()));
    }

    @Override
    public void discard(String run) {
        new JdbcTemplate(database).update("delete from ledger_staging where run = ?", run);
    }
}
