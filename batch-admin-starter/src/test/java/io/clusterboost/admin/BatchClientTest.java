package io.clusterboost.admin;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.batch.runtime.BatchStatus;
import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import java.util.Properties;
import org.jberet.rest.client.BatchClient;
import org.jberet.rest.entity.JobExecutionEntity;
import org.jberet.rest.entity.JobInstanceEntity;
import org.jberet.rest.entity.StepExecutionEntity;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** JBeret's own client drives the server. */
class BatchClientTest {

    private static final Client HTTP = ClientBuilder.newClient();

    private final AdminServer server = AdminServer.shared();
    private final BatchClient client = new BatchClient(HTTP, server.apiUrl());

    @AfterAll
    static void close() {
        HTTP.close();
    }

    @Test
    void startsReadsAndRestarts() throws Exception {
        JobExecutionEntity first = client.startJob("failing", parameter("kept", "a b&c"));
        server.awaitStatus(first.getExecutionId(), "FAILED");
        JobExecutionEntity second = client.restartJobExecution(first.getExecutionId(), null);
        server.awaitStatus(second.getExecutionId(), "FAILED");
        long third =
                client.restartJobExecution("failing", parameter("ok", "true")).getExecutionId();
        server.awaitStatus(third, "COMPLETED");

        JobExecutionEntity read = client.getJobExecution(third);
        assertThat(read.getBatchStatus()).isEqualTo(BatchStatus.COMPLETED);
        assertThat(read.getJobInstanceId()).isEqualTo(first.getJobInstanceId());
        assertThat(read.getJobParameters())
                .containsEntry("kept", "a b&c")
                .containsEntry("ok", "true")
                .hasSize(2);
        assertThat(read.getEndTime()).isAfterOrEqualTo(read.getStartTime());
        StepExecutionEntity[] steps = client.getStepExecutions(first.getExecutionId());
        assertThat(steps)
                .extracting(StepExecutionEntity::getBatchStatus)
                .containsExactly(BatchStatus.COMPLETED, BatchStatus.FAILED);
        assertThat(steps[0].getMetrics()).hasSize(8);
        JobInstanceEntity newest = client.getJobInstances("failing", 0, 1)[0];
        assertThat(newest.getLatestJobExecutionId()).isEqualTo(third);
        assertThat(newest.getNumberOfJobExecutions()).isEqualTo(3);
    }

    @Test
    void stops() throws Exception {
        long id = client.startJob("waiting", null).getExecutionId();
        server.awaitStatus(id, "STARTED");

        client.stopJobExecution(id);

        server.awaitStatus(id, "STOPPED");
        assertThat(client.getJobExecution(id).getBatchStatus()).isEqualTo(BatchStatus.STOPPED);
    }

    private static Properties parameter(String name, String value) {
        Properties parameters = new Properties();
        parameters.setProperty(name, value);
        return parameters;
    }
}
