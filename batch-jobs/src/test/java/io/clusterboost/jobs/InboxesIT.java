package io.clusterboost.jobs;

import static io.clusterboost.jobs.InboxFile.State.DUPLICATE;
import static io.clusterboost.jobs.InboxFile.State.FAILED;
import static io.clusterboost.jobs.InboxFile.State.LOADED;
import static io.clusterboost.jobs.InboxFile.State.RETRIED;
import static io.clusterboost.jobs.InboxFile.State.RUNNING;
import static io.clusterboost.jobs.InboxFile.State.WAITING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.clusterboost.jobs.InboxFile.State;
import io.clusterboost.jobs.internal.parameters.ReservedParameters;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.core.step.tasklet.Tasklet;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.Assert;

/** Two nodes that share a database and a folder, with no cluster. Each test's files have its mark in name and content. */
@Timeout(60)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class InboxesIT {

    /** What the nodes share. Work is named by the content of its file. */
    record World(Path folder, List<String> loaded, Set<String> failing, Set<String> held) {}

    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    static class Application {

        @Bean
        Inbox bank(Job load, World world) {
            return Inbox.named("bank")
                    .watch(world.folder() + "/*.csv*")
                    .run(load)
                    .settleTime(Duration.ofMillis(50))
                    .build();
        }

        @Bean
        Job load(JobRepository repository, World world) {
            Tasklet work = (contribution, chunk) -> {
                Path file = Path.of(
                        (String) chunk.getStepContext().getJobParameters().get(Inbox.FILE));
                String content = Files.readString(file);
                await().atMost(Duration.ofMinutes(1)).until(() -> !world.held().contains(content));
                Assert.state(!world.failing().remove(content), "refused");
                world.loaded().add(content);
                return RepeatStatus.FINISHED;
            };
            return new JobBuilder("load", repository)
                    .validator(new DefaultJobParametersValidator(new String[] {"file"}, new String[] {"note"}))
                    .start(new StepBuilder("work", repository).tasklet(work).build())
                    .build();
        }
    }

    private final TestDatabase database = TestDatabase.postgres();
    private final List<ConfigurableApplicationContext> nodes = new ArrayList<>();
    private World world;
    private Inboxes inboxes;
    private Jobs jobs;
    private String mark;

    @BeforeAll
    void start(@TempDir Path folder) {
        world = new World(
                folder, new CopyOnWriteArrayList<>(), ConcurrentHashMap.newKeySet(), ConcurrentHashMap.newKeySet());
        for (String schema : List.of("always", "never")) {
            nodes.add(new SpringApplicationBuilder(Application.class)
                    .bannerMode(Banner.Mode.OFF)
                    .initializers(context -> context.getBeanFactory().registerSingleton("world", world))
                    .properties(database.springProperties())
                    .properties("spring.batch.jdbc.initialize-schema=" + schema, "spring.batch.job.enabled=false")
                    .properties("logging.level.root=warn", "logging.level.org.springframework.batch=off")
                    .run());
        }
        inboxes = nodes.get(0).getBean(Inboxes.class);
        jobs = nodes.get(1).getBean(Jobs.class);
    }

    @BeforeEach
    void takeAMark() {
        mark = UUID.randomUUID().toString();
        world.loaded().clear();
    }

    @AfterAll
    void stop() {
        world.held().clear();
        nodes.forEach(ConfigurableApplicationContext::close);
        database.close();
    }

    @Test
    void tomorrowsFileIsLoadedAndASecondCopyOfTodaysIsNot() throws IOException {
        Path unfinished = Files.writeString(world.folder().resolve(mark + ".csv.part"), "half");
        deliver("bank", "today");
        deliver("bank", "tomorrow");
        deliver("copy", "today");

        List<InboxFile> files = awaitFiled(DUPLICATE, LOADED, LOADED);

        assertThat(world.loaded()).containsExactly(mark + "today", mark + "tomorrow");
        assertThat(files.get(0).note()).contains(mark + "bank.csv");
        assertThat(Path.of(files.get(1).location()))
                .startsWith(world.folder().resolve("done"))
                .hasFileName(mark + "bank.csv")
                .hasContent(mark + "tomorrow");
        assertThat(unfinished).exists();
        await().untilAsserted(
                        () -> assertThat(world.folder().resolve("working")).isEmptyDirectory());
    }

    @Test
    void filesAreTakenAtOnceAndLoadedInTurn() throws IOException {
        world.held().add(mark + "first");
        deliver("z", "first");
        deliver("z", "second");
        deliver("a", "third");
        awaitFiled(WAITING, WAITING, RUNNING);

        world.held().clear();

        awaitFiled(LOADED, LOADED, LOADED);
        assertThat(world.loaded()).containsExactly(mark + "first", mark + "second", mark + "third");
    }

    @Test
    void aRetryGoesOnWithTheFailedJobInstance() throws IOException {
        InboxFile failed = failedFile();
        assertThat(Path.of(failed.location())).startsWith(world.folder().resolve("failed"));
        assertThatThrownBy(() -> jobs.restart(failed.executionId(), Map.of(), null))
                .hasMessageContaining("failed folder of inbox 'bank'. Retry it there");

        inboxes.retry("bank", failed.id());

        assertThat(instanceOf(awaitFiled(LOADED, RETRIED).get(0))).isEqualTo(instanceOf(failed));
        assertThatThrownBy(() -> inboxes.retry("bank", failed.id())).hasMessageContaining("is RETRIED");
    }

    @Test
    void aFailedContentThatIsSentAgainStartsAnewOnceItsJobIsAbandoned() throws IOException {
        InboxFile failed = failedFile();
        jobs.abandon(failed.executionId());

        deliver("bank", "bad");

        assertThat(instanceOf(awaitFiled(LOADED, RETRIED).get(0))).isNotEqualTo(instanceOf(failed));
    }

    @Test
    void aCopyThatCameBeforeTheFailureIsNoRetry() throws IOException {
        world.held().add(mark + "bad");
        world.failing().add(mark + "bad");
        deliver("bank", "bad");
        deliver("bank", "bad");
        awaitFiled(WAITING, RUNNING);

        world.held().clear();

        awaitFiled(DUPLICATE, FAILED);
    }

    @Test
    void aFailedFileThatWasEditedIsNotRetried() throws IOException {
        InboxFile failed = failedFile();
        Files.writeString(Path.of(failed.location()), mark + "BAD");

        assertThatThrownBy(() -> inboxes.retry("bank", failed.id())).hasMessageContaining("has been changed");
    }

    @Test
    void aFileThatGoesOnGrowingAfterItWasTakenHasFailed() throws IOException {
        world.held().add(mark + "start");
        deliver("bank", "start");
        try (OutputStream sender =
                Files.newOutputStream(Path.of(awaitFiled(RUNNING).get(0).location()), StandardOpenOption.APPEND)) {
            sender.write(" and the rest".getBytes(UTF_8));
        }

        world.held().clear();

        assertThat(awaitFiled(FAILED).get(0).note()).contains("still being written", "settleTime");
    }

    @Test
    void aContentIsRememberedWhenItsJobsRecordsAreGone() throws IOException {
        deliver("bank", "old");
        JobRepository repository = nodes.get(0).getBean(JobRepository.class);
        repository.deleteJobInstance(
                repository.getJobInstance(instanceOf(awaitFiled(LOADED).get(0))));

        deliver("bank", "old");

        awaitFiled(DUPLICATE, LOADED);
    }

    @Test
    void aJobWhoseProcessIsGoneResumes() throws Exception {
        Path file = world.folder().resolve("working/bank-20270131-020500-1f0c9a2b77e4/" + mark + ".csv");
        String digest =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(mark.getBytes(UTF_8)));
        JobParameters parameters = new JobParametersBuilder()
                .addString(Inbox.FILE, file.toString(), false)
                .addString(ReservedParameters.INBOX, "bank")
                .addString(ReservedParameters.CONTENT, digest)
                .addJobParameter(ReservedParameters.attempt(1))
                .toJobParameters();
        JobRepository repository = nodes.get(0).getBean(JobRepository.class);
        JobExecution orphan = repository.createJobExecution(
                repository.createJobInstance("load", parameters), parameters, new ExecutionContext());
        orphan.setStatus(BatchStatus.STARTED);
        repository.update(orphan);

        Files.createDirectories(file.getParent());
        Files.move(Files.writeString(world.folder().resolve(".draft"), mark), file);

        assertThat(instanceOf(awaitFiled(LOADED).get(0)))
                .isEqualTo(orphan.getJobInstance().getId());
    }

    @Test
    void aSearchTakesItsWordsAsText() throws IOException {
        deliver("100% [Net]_!'", "one");
        deliver("1000 net", "two");
        awaitFiled(LOADED, LOADED);

        assertThat(inboxes.files("bank", mark + "100% [NET]_!' loaded", 0, 10))
                .map(InboxFile::name)
                .containsExactly(mark + "100% [Net]_!'.csv");
        assertThat(inboxes.files("bank", mark + " failed", 0, 10)).isEmpty();
    }

    @Test
    void aFolderThatCannotBeUsedIsShownUntilItCan() throws IOException {
        Path working = world.folder().resolve("working");
        await().ignoreExceptions().until(() -> Files.deleteIfExists(working) || !Files.exists(working));
        Files.createFile(working);
        Files.writeString(world.folder().resolve(mark + ".csv"), mark);
        await().until(() -> nodes.stream()
                .flatMap(node -> node.getBean(Inboxes.class).problem("bank").stream())
                .anyMatch(problem -> problem.contains("working")));

        Files.delete(working);

        awaitFiled(LOADED);
        await().until(() -> inboxes.problem("bank").isEmpty());
    }

    private InboxFile failedFile() throws IOException {
        world.failing().add(mark + "bad");
        deliver("bank", "bad");
        return awaitFiled(FAILED).get(0);
    }

    /** Returns when the file has its row. */
    private void deliver(String name, String content) throws IOException {
        int before = files().size();
        Path draft = Files.writeString(world.folder().resolve(".draft"), mark + content);
        Files.move(draft, draft.resolveSibling(mark + name + ".csv"));
        await().pollInterval(Duration.ofMillis(20)).until(() -> files().size() > before);
    }

    /** Newest first, with each file in the place of its state. */
    private List<InboxFile> awaitFiled(State... states) {
        await().pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(files())
                        .allMatch(file -> file.location() == null || Files.exists(Path.of(file.location())))
                        .map(InboxFile::state)
                        .containsExactly(states));
        return files();
    }

    private List<InboxFile> files() {
        return inboxes.files("bank", mark, 0, 10);
    }

    private long instanceOf(InboxFile file) {
        return jobs.execution(file.executionId()).orElseThrow().instanceId();
    }
}
