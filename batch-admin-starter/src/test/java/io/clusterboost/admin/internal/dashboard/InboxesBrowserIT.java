package io.clusterboost.admin.internal.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.admin.AdminServer;
import io.clusterboost.jobs.Inbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.core.step.tasklet.Tasklet;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.util.Assert;

/** An inbox on the page, and through the API that the page uses. */
@Tag("servers")
class InboxesBrowserIT {

    /** Its job fails for the first file with "fees" in its name. */
    static class Bank {

        @Bean
        Inbox bank(Job loadBank, @Value("${folder}") String folder) {
            return Inbox.named("bank")
                    .watch(folder)
                    .run(loadBank)
                    .settleTime(Duration.ZERO)
                    .build();
        }

        @Bean
        Job loadBank(JobRepository repository) {
            AtomicBoolean tried = new AtomicBoolean();
            Tasklet work = (contribution, chunk) -> {
                Object file = chunk.getStepContext().getJobParameters().get(Inbox.FILE);
                Assert.state(!file.toString().contains("fees") || tried.getAndSet(true), "unlucky");
                return RepeatStatus.FINISHED;
            };
            return new JobBuilder("loadBank", repository)
                    .start(new StepBuilder("work", repository).tasklet(work).build())
                    .build();
        }
    }

    private static AdminServer server;

    /** It checks each reply against the OpenAPI description. */
    private final Client client = new Client(server.url());

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("<img src=x>.csv"), "one");
        Files.writeString(folder.resolve("fees.csv"), "two");
        Files.writeString(folder.resolve("same.csv"), "one");
        server = AdminServer.start(List.of(Bank.class), "folder=" + folder);
        new Client(server.url()).await("/inboxes/bank/files?q=duplicate", files -> files.size() == 1);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void showsWhatCameAndRetriesAFailedFile(@TempDir Path downloads) {
        try (Browser browser = new Browser(downloads)) {
            browser.open(server.url() + "/batch");
            browser.click("Inboxes");
            browser.sees("Loaded", "Failed", "Duplicate", "Its content came before, as <img src=x>.csv.");
            browser.screenshot("inbox");

            browser.type("input[type=search]", "FEES");
            browser.seesNo("same.csv");
            browser.click("Retry fees.csv");
            browser.sees("Retried", "Loaded");
            browser.click("#"
                    + client.get("/inboxes/bank/files?q=fees")
                            .at("/0/executionId")
                            .asLong());
            browser.sees("loadBank", "Completed");

            browser.open(server.url() + "/batch#/inboxes?q=nothing");
            browser.sees("No file matches");
            assertThat(browser.errors()).isEmpty();
        }
    }

    @Test
    void theApiListsInPagesAndRefusesWhatCannotBeRetried() {
        assertThat(client.get("/inboxes").at("/0/jobName").asString()).isEqualTo("loadBank");
        assertThat(client.get("/inboxes/bank/files?count=1&start=1")).hasSize(1);
        String copy = client.get("/inboxes/bank/files?q=same").at("/0/id").asString();

        assertThat(server.post("/inboxes/bank/files/" + copy + "/retry").refusal(409, "InboxFileStateException"))
                .contains("same.csv is DUPLICATE");
        server.post("/inboxes/bank/files/other/retry").refusal(404, "NoSuchInboxFileException");
        server.get("/inboxes/other/files").refusal(404, "NoSuchInboxException");
    }
}
