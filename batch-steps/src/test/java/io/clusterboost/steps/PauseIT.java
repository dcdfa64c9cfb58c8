package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.steps.internal.report.RunRecord;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.test.internal.process.Ports;
import io.clusterboost.test.internal.process.Programs;
import io.clusterboost.test.internal.process.Signal;
import io.clusterboost.test.internal.process.Workspace;
import io.clusterboost.test.internal.server.PostgresBinaries;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.jdbc.core.JdbcTemplate;

/** A step that waits for its check, on a primary with a real standby. */
@Tag("servers")
class PauseIT extends StepCases {

    private final Workspace workspace = new Workspace("standby");
    private DatabaseServer primary;
    private DataSource standby;

    @Override
    StepRig newRig() {
        Path access = workspace.write(
                "access.conf", "host all all 127.0.0.1/32 md5\nhost replication all 127.0.0.1/32 md5\n");
        Programs.handOver(workspace);
        primary =
                DatabaseServer.postgres().setting("hba_file", access.toString()).start();
        TestDatabase database = primary.createDatabase();
        Path binaries = PostgresBinaries.installed().orElseThrow();
        String from = "host=%s port=%d user=%s password=%s"
                .formatted(primary.address(), primary.port(), database.username(), database.password());
        workspace.run(Programs.unprivileged(
                binaries.resolve("pg_basebackup"), List.of("-d", from, "-D", "data", "-R", "-N", "-c", "fast")));
        int port = Ports.free(primary.address());
        List<String> options =
                List.of("-D", "data", "-p", "" + port, "-h", primary.address(), "-k", "", "-N", "300", "-F");
        workspace.start(
                workspace.inFolder(
                        Programs.unprivileged(binaries.resolve("postgres"), options),
                        workspace.folder().resolve("standby.log")),
                Signal.QUIT);
        standby = database.through(port).dataSource();
        await().ignoreExceptions()
                .until(() -> onStandby("select pg_is_in_recovery()").equals("t"));
        return new StepRig(database, List.of());
    }

    @Override
    @AfterAll
    void stop() {
        super.stop();
        primary.close();
        workspace.close();
    }

    private String onStandby(String query) {
        return new JdbcTemplate(standby).queryForObject(query, String.class);
    }

    private String reasonOf(Job job) {
        return new RunRecord(running(job).getExecutionContext()).read().notes().getOrDefault("Paused", "");
    }

    @Test
    void waitsBetweenChunksWhileTheStandbyLags() {
        String target = rig.newTable();
        AtomicBoolean slow = new AtomicBoolean(true);
        Job job = job(rig.steps
                .named("load")
                .read(Numbers.upTo(3000))
                .process(n -> {
                    Thread.sleep(slow.get() ? 20 : 0);
                    return new StepRig.Row(n);
                })
                .write(rig.into(target))
                .chunkSize(5)
                .pauseWhile(PauseCheck.standbyLag(rig.database.dataSource(), standby, Duration.ofMillis(500)))
                .build());
        CompletableFuture<StepExecution> run = launch(job);
        await().until(() -> !rig.rowsOf(target).isEmpty());

        onStandby("select pg_wal_replay_pause()");
        await().until(() -> reasonOf(job).matches("the standby is .* s behind"));
        await().until(() -> number("select count(*) from cb_partition where state = 'RUNNING'") == 0);
        slow.set(false);
        List<Integer> held = rig.rowsOf(target);
        await().during(Duration.ofSeconds(1)).until(() -> rig.rowsOf(target).equals(held));
        onStandby("select pg_wal_replay_resume()");

        assertThat(new RunRecord(run.join().getExecutionContext()).read().notes())
                .doesNotContainKey("Paused");
        assertThat(held).hasSizeLessThan(3000);
        rig.assertHoldsOneTo(3000, target);
    }

    @Test
    void aSignalThatCannotBeReadHoldsTheStepFromItsStart() {
        String target = rig.newTable();
        DataSource noStandby = rig.database.dataSource();
        AtomicReference<PauseCheck> check =
                new AtomicReference<>(PauseCheck.standbyLag(noStandby, noStandby, Duration.ofHours(1)));
        Job job = job(rig.steps
                .named("load")
                .read(Numbers.upTo(10))
                .process(StepRig.Row::new)
                .write(rig.into(target))
                .pauseWhile(() -> check.get().reasonToPause())
                .build());
        CompletableFuture<StepExecution> run = launch(job);

        await().until(() -> reasonOf(job).contains("given as a standby is none"));
        CountDownLatch answer = new CountDownLatch(1);
        check.set(() -> {
            answer.await();
            return Optional.empty();
        });
        await().until(() -> reasonOf(job).contains("has not answered"));
        assertThat(rig.rowsOf(target)).isEmpty();
        answer.countDown();

        run.join();
        rig.assertHoldsOneTo(10, target);
    }

    @Test
    void theChangesOfAStandbyCannotBeFollowed() {
        String table = table("id int primary key, stamp timestamptz not null");
        await().ignoreExceptions()
                .until(() -> onStandby("select count(*) from " + table).equals("0"));

        assertThat(failureOf(rig.steps
                        .named("sync")
                        .read(read.using(standby).table(table).changedSinceLastRun("stamp"))
                        .write(write.table(table).upsert())
                        .build()))
                .contains("Read from the primary");
    }
}
