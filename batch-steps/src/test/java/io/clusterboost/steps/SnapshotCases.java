package io.clusterboost.steps;

import io.clusterboost.jobs.internal.progress.StepFigures;
import io.clusterboost.readers.JdbcSource;
import io.clusterboost.readers.Source;
import io.clusterboost.steps.Ledger.Account;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.listener.ItemWriteListener;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.Chunk;

/** A fresh ledger for each test, and short ways to read it while it changes. */
abstract class SnapshotCases extends StepCases {

    static final String KEYED = Ledger.COLUMNS + ", primary key (id)";

    Ledger ledger;
    List<Account> atStart;
    Path file;

    abstract TestDatabase database();

    @Override
    StepRig newRig() {
        return new StepRig(database(), List.of());
    }

    @BeforeEach
    void openLedger(@TempDir Path folder) {
        ledger = new Ledger(rig.database, KEYED);
        atStart = ledger.accounts();
        file = folder.resolve("ledger.csv");
    }

    JdbcSource<Account> accounts() {
        return read.table(ledger.table, Account.class).pageSize(25);
    }

    ParallelStepBuilder export(Source<Account> source) {
        return amidTransfers(rig.steps
                .named("export")
                .read(source)
                .export(write.csv(file, Account.class).noHeader()));
    }

    ParallelStepBuilder copy(Source<Account> source, String target) {
        return amidTransfers(rig.steps.named("copy").read(source).write(write.table(target, Account.class)));
    }

    ParallelStepBuilder amidTransfers(ParallelStepBuilder step) {
        return step.partitions(3).chunkSize(25).listener(beforeWriting(() -> ledger.transfer()));
    }

    /** Acts before the chunks with these numbers, counted over all workers and executions. */
    static ItemWriteListener<Object> atChunks(Runnable action, Integer... numbers) {
        AtomicInteger chunks = new AtomicInteger();
        return beforeWriting(() -> {
            if (Set.of(numbers).contains(chunks.incrementAndGet())) {
                action.run();
            }
        });
    }

    static ItemWriteListener<Object> failingAtChunk(int number) {
        return atChunks(
                () -> {
                    throw new IllegalArgumentException("refused");
                },
                number);
    }

    static ItemWriteListener<Object> beforeWriting(Runnable action) {
        return new ItemWriteListener<>() {
            @Override
            public void beforeWrite(Chunk<?> items) {
                action.run();
            }
        };
    }

    List<Account> exported() throws IOException {
        return Files.readAllLines(file).stream()
                .map(line -> line.split(",", 2))
                .map(fields -> new Account(Long.parseLong(fields[0]), Long.parseLong(fields[1])))
                .toList();
    }

    static String reportOf(StepExecution step) {
        return new StepFigures(step).notes().get("Snapshot");
    }

    List<String> workTables() throws SQLException {
        List<String> found = new ArrayList<>();
        try (Connection connection = rig.database.dataSource().getConnection();
                ResultSet tables = connection
                        .getMetaData()
                        .getTables(connection.getCatalog(), null, "%", new String[] {"TABLE"})) {
            while (tables.next()) {
                found.add(tables.getString("TABLE_NAME"));
            }
        }
        return found.stream().filter(name -> name.matches("(?i)cb_snapshot.*")).toList();
    }
}
