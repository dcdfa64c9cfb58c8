package io.clusterboost.admin.internal.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.admin.AdminServer;
import io.clusterboost.admin.SampleJobs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalsTest {

    private final AdminServer server = AdminServer.shared();

    @ParameterizedTest
    @ValueSource(strings = {"progress", "rejects", "rejects.csv"})
    void anUnknownStepIsNotFound(String part) {
        assertThat(server.get("/steps/987654321/" + part).refusal(404, "NotFoundException"))
                .isEqualTo("There is no step execution 987654321");
    }

    @ParameterizedTest
    @ValueSource(strings = {"start=-1", "count=0", "start=990&count=11", "start=2147483647&count=2147483647"})
    void onlyTheFirstRejectsAreListed(String query) {
        assertThat(server.get("/steps/1/rejects?" + query).refusal(400, "BadRequestException"))
                .contains("first 1000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"rowsPerSecond\": 0}",
                "{\"maxPartitions\": -1}",
                "{\"maxCalls\": 10001}",
                "{\"callsPerSecond\": 0}",
                "{\"maxPartitions\": 1.5}",
                "{\"rate\": 5}",
                ""
            })
    void limitsMustBePositiveAndKnown(String body) {
        server.post("/steps/1/limits", body).refusal(400, "BadRequestException");
    }

    @Test
    void aStockStepHasNoLimits() {
        long execution = server.run("waiting", "{}", "STARTED");
        long step = new Client(server.url())
                .await("/executions/" + execution, found -> !found.get("steps").isEmpty())
                .at("/steps/0/stepExecutionId")
                .asLong();

        server.post("/steps/" + step + "/limits", "{}").refusal(409, "StepNotRunningException");
        server.bean(SampleJobs.class).release(execution);
        server.awaitStatus(execution, "COMPLETED");
    }

    @Test
    void aTaskMustBeNamedAndKnown() {
        server.post("/tasks/pause", "{}").refusal(400, "BadRequestException");
        assertThat(server.post("/tasks/run", "{\"task\": \"nightly\"}").refusal(404, "NotFoundException"))
                .contains("'nightly'");
    }
}
