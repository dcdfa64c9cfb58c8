package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.jobs.internal.progress.StepFigures;
import io.clusterboost.steps.Ledger.Account;
import io.clusterboost.steps.internal.run.CheckpointCleaner;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.dao.TransientDataAccessResourceException;

/** What a step reads of a ledger while transfers run, on each database. */
abstract class SnapshotContract extends SnapshotCases {

    abstract String serialKey();

    /** How many sessions keep a point in time. */
    abstract long holders();

    /** Ends those sessions. */
    abstract void endHolders();

    /** A schema change that gives the table new storage. */
    abstract String rewriting(String table);

    @Test
    void anExportIsTheLedgerAsItWasAtItsStart() throws Exception {
        StepExecution step = completes(export(accounts()).build());

        assertThat(exported()).isEqualTo(atStart).isNotEqualTo(ledger.accounts());
        assertThat(reportOf(step)).matches(ledger.table + " was read as of 20.*Z\\.");
        assertThat(holders()).isZero();
    }

    @Test
    void anExportHasTheSumWhileTransfersRunWithoutPause() throws Exception {
        AtomicBoolean over = new AtomicBoolean();
        CompletableFuture<Void> transfers = CompletableFuture.runAsync(() -> {
            while (!over.get()) {
                ledger.transfer();
            }
        });
        try {
            completes(export(accounts()).build());
        } finally {
            over.set(true);
            transfers.join();
        }

        assertThat(Ledger.sumOf(exported())).isEqualTo(Ledger.SUM);
    }

    @Test
    void anExportKeepsItsPointThroughAPause() throws IOException {
        AtomicBoolean paused = new AtomicBoolean();
        AtomicBoolean told = new AtomicBoolean();
        Runnable pause = () -> {
            paused.set(true);
            await().untilTrue(told);
        };
        Job job = job(export(accounts())
                .listener(atChunks(pause, 2))
                .pauseWhile(() -> paused.get() ? Optional.of("busy") : Optional.empty())
                .build());
        CompletableFuture<StepExecution> run = launch(job);
        await().until(() -> "busy".equals(new StepFigures(running(job)).notes().get("Paused")));
        told.set(true);
        await().until(() -> number("select count(*) from cb_partition where state = 'RUNNING'") == 0);

        ledger.transfer();
        paused.set(false);
        run.join();

        assertThat(exported()).isEqualTo(atStart);
    }

    @Test
    void aLiveSourceIsReadAsItStands() throws Exception {
        StepExecution step = completes(export(accounts().live()).build());

        assertThat(exported()).isNotEqualTo(atStart);
        assertThat(reportOf(step)).isNull();
    }

    @Test
    void aStreamedQueryKeepsItsPointThroughARepeatedChunk() throws Exception {
        Runnable outage = () -> {
            throw new TransientDataAccessResourceException("gone");
        };

        completes(export(read.query("select * from " + ledger.table, Account.class)
                        .key("id")
                        .cursor())
                .listener(atChunks(outage, 5, 12))
                .build());

        assertThat(exported()).isEqualTo(atStart);
    }

    @Test
    void groupsAreReadAtOnePoint() throws Exception {
        completes(amidTransfers(rig.steps
                        .named("export")
                        .read(accounts().groupBy("id"))
                        .process(group -> group.get(0))
                        .export(write.csv(file, Account.class).noHeader()))
                .build());

        assertThat(exported()).isEqualTo(atStart);
    }

    @Test
    void aCopyIsTheLedgerAsItWasAtItsStart() {
        String target = table(Ledger.COLUMNS);

        StepExecution step = completes(copy(accounts(), target).build());

        assertThat(ledger.accountsIn(target)).isEqualTo(atStart);
        assertThat(step.getExitStatus().getExitCode()).isEqualTo("COMPLETED");
    }

    @Test
    void aStepThatAddsToItsOwnSourceReadsItAsItWas() {
        record Opening(long balance) {}
        String table = table("id " + serialKey() + ", balance bigint not null");
        rig.database.execute("insert into " + table + " (balance) select balance from " + ledger.table);

        completes(rig.steps
                .named("double")
                .read(read.table(table, Account.class).pageSize(25))
                .process(account -> new Opening(-account.balance()))
                .write(write.table(table, Opening.class))
                .chunkSize(25)
                .listener(
                        atChunks(() -> rig.database.execute("update " + table + " set balance = 7 where id = 600"), 1))
                .build());

        assertThat(texts("select balance from " + table + " where balance < 0"))
                .hasSize(Ledger.ACCOUNTS)
                .containsOnly("-1000");
    }

    @Test
    void aStepThatChangesTheRowsItReadsGetsNoStaleOnes() {
        String raised = "select id, balance + 1 as balance from " + ledger.table;

        completes(rig.steps
                .named("raise")
                .read(read.query(raised, Account.class).key("id").pageSize(25))
                .write(write.table(ledger.table, Account.class).upsert())
                .sequential()
                .chunkSize(25)
                .listener(atChunks(
                        () -> rig.database.execute("update " + ledger.table + " set balance = 7 where id = 600"), 1))
                .build());

        assertThat(ledger.accounts()).last().isEqualTo(new Account(600, 8));
    }

    @Test
    void aRunningStepShowsWhenItsSnapshotWasTaken() {
        Job job = job(export(accounts()).build());
        List<Boolean> shown = new CopyOnWriteArrayList<>();
        Job watched = rig.job(
                job.getName(),
                export(accounts())
                        .listener(atChunks(
                                () -> shown.add(new StepFigures(running(job))
                                        .snapshotTaken()
                                        .isPresent()),
                                1))
                        .build());

        assertThat(new StepFigures(completes(watched)).snapshotTaken()).isEmpty();
        assertThat(shown).containsExactly(true);
    }

    @Test
    void aFailedExportHoldsNothingAndStartsOverAtItsRestart() throws Exception {
        Job job = job(export(accounts()).listener(failingAtChunk(12)).build());
        failureOf(job);
        assertThat(holders()).isZero();
        List<Account> atRestart = ledger.accounts();

        completes(job);

        assertThat(exported()).isEqualTo(atRestart);
    }

    @Test
    void anExportThatLosesItsSnapshotStartsOver() throws Exception {
        StepExecution step = completes(
                export(accounts()).listener(atChunks(this::endHolders, 8)).build());

        assertThat(exported()).isNotEqualTo(atStart).hasSize((int) step.getWriteCount());
        assertThat(Ledger.sumOf(exported())).isEqualTo(Ledger.SUM);
    }

    @Test
    void anExportThatKeepsLosingItsSnapshotFailsAndNamesTheRemedy() {
        assertThat(failureOf(export(accounts())
                        .listener(beforeWriting(this::endHolders))
                        .build()))
                .contains("3 times", "Add snapshot()");
        assertThat(Files.exists(file)).isFalse();
    }

    @Test
    void aCopyThatLosesItsSnapshotGoesOnWithEachKeyOnceAndSaysSo() {
        String target = table(Ledger.COLUMNS);

        StepExecution step = completes(
                copy(accounts(), target).listener(atChunks(this::endHolders, 8)).build());

        assertThat(ledger.accountsIn(target))
                .extracting(Account::id)
                .isEqualTo(atStart.stream().map(Account::id).toList());
        assertThat(step.getExitStatus().getExitCode()).isEqualTo(ParallelStep.ACROSS_SNAPSHOTS);
        assertThat(reportOf(step)).contains("2 points in time", "rows as of", "the rest as of");
    }

    @Test
    void aFlowGoesOnFromACopyThatWasRestarted() {
        ParallelStep copy = copy(accounts(), table(Ledger.COLUMNS))
                .listener(failingAtChunk(12))
                .build();
        Job flow = new JobBuilder("flow", rig.context.getBean(JobRepository.class))
                .flow(copy)
                .end()
                .build();
        failureOf(flow);

        assertThat(completes(flow).getExitStatus().getExitDescription()).contains("2 points in time");
    }

    /** The worker waits for the change, so the test would hang if the change waited for the step. */
    @Test
    void aSchemaChangeGoesThroughAndTheExportIsStillOfOneTime() throws Exception {
        Runnable change = () -> rig.database.execute(rewriting(ledger.table));

        completes(export(accounts())
                .partitions(1)
                .sequential()
                .listener(atChunks(change, 8))
                .build());

        assertThat(Ledger.sumOf(exported())).isEqualTo(Ledger.SUM);
        assertThat(exported()).isNotEqualTo(atStart);
    }

    @Test
    void aWorkTableKeepsThePointOfAnyStepThroughAFailureAndIsDropped() throws Exception {
        String target = table(KEYED);
        Job job = job(amidTransfers(rig.steps
                        .named("interest")
                        .read(accounts().where("balance > :least", "least", 0).snapshot())
                        .process(account -> account)
                        .write(write.table(target, Account.class).upsert()))
                .listener(failingAtChunk(12))
                .build());
        failureOf(job);
        assertThat(holders()).isZero();

        StepExecution step = completes(job);

        assertThat(ledger.accountsIn(target)).isEqualTo(atStart);
        assertThat(step.getReadCount()).isLessThan(Ledger.ACCOUNTS);
        assertThat(new StepFigures(step).notes()).containsKey("Snapshot").doesNotContainKey("Order");
        assertThat(workTables()).isEmpty();
    }

    @Test
    void aWorkTableLetsRowsWithoutAKeySplitAndResume() {
        ledger = new Ledger(rig.database, Ledger.COLUMNS);
        String target = table(Ledger.COLUMNS);
        Job job = job(amidTransfers(rig.steps
                        .named("copy")
                        .read(read.table(ledger.table).snapshot())
                        .write(write.table(target)))
                .listener(failingAtChunk(12))
                .build());
        failureOf(job);

        StepExecution step = completes(job);

        assertThat(ledger.accountsIn(target)).isEqualTo(atStart);
        assertThat(step.getReadCount()).isLessThan(Ledger.ACCOUNTS);
        assertThat(new StepFigures(step).rowsByPartition()).hasSizeGreaterThan(1);
    }

    @Test
    void aWorkTableLetsAStepAddAmongItsOwnUnreadRows() {
        StepExecution step = completes(rig.steps
                .named("mirror")
                .read(accounts().key("id desc").snapshot())
                .process(account -> new Account(-account.id(), 0))
                .write(write.table(ledger.table, Account.class))
                .chunkSize(25)
                .build());

        assertThat(ledger.accounts()).hasSize(2 * Ledger.ACCOUNTS);
        assertThat(step.getCommitCount()).isGreaterThan(1);
    }

    @Test
    void aWorkTableKeepsTheOrderAndTheColumnsOfAQuery() throws Exception {
        String query = "select id, balance from " + ledger.table + " order by id desc";

        completes(export(read.query(query, (row, number) -> new Account(row.getLong(1), row.getLong(2)))
                        .snapshot())
                .build());

        assertThat(exported())
                .containsExactlyInAnyOrderElementsOf(atStart)
                .isSortedAccordingTo(Comparator.comparing(Account::id).reversed());
    }

    @Test
    void theWorkTableOfAnAbandonedJobIsDropped() throws Exception {
        Job job = job(export(accounts().snapshot()).listener(failingAtChunk(12)).build());
        rig.context.getBean(JobOperator.class).abandon(rig.run(job, new JobParameters()));
        assertThat(workTables()).hasSize(1);

        rig.context.getBean(CheckpointCleaner.class).sweep();

        assertThat(workTables()).isEmpty();
    }

    @Test
    void aKeyThatRepeatsInAWorkTableIsRefusedAndLeavesNothing() throws Exception {
        assertThat(failureOf(export(read.query("select * from " + ledger.table, Account.class)
                                .key("balance")
                                .snapshot())
                        .build()))
                .contains("not unique");
        assertThat(workTables()).isEmpty();
    }
}
