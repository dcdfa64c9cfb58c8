package io.clusterboost.examples.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {

    @TempDir
    private Path temporary;

    @Test
    void survivesBothKillsAndLeavesNothingBehind() {
        try (Nodes nodes =
                Nodes.of(Application.of(ClusterLoadIT.JAR).withJvmOptions("-Djava.io.tmpdir=" + temporary))) {
            Node demo = nodes.start("demo");
            demo.awaitOutput("\\[#+ +]");
            List<ProcessHandle> children =
                    ProcessHandle.of(demo.pid()).orElseThrow().children().toList();
            demo.awaitOutput("SIGKILL for node1");

            assertThat(demo.awaitExit()).as(demo::output).isZero();
            assertThat(demo.output())
                    .containsSubsequence(
                            "Dashboard at http://127.0.0.1:",
                            "SIGKILL for node2",
                            "taken over",
                            "SIGKILL for node1",
                            "REPORT: csv",
                            "Resumed After",
                            "1,000,000 rows, missing 0, doubled 0, altered 0")
                    .containsPattern("Rows Per Node: +node1=\\d+, node2=\\d+, node3=\\d+");
            assertThat(children).hasSize(3).noneMatch(ProcessHandle::isAlive);
            assertThat(temporary).isEmptyDirectory();
        }
    }

    @Test
    void cleansUpWhenItIsInterrupted() {
        try (Nodes nodes =
                Nodes.of(Application.of(ClusterLoadIT.JAR).withJvmOptions("-Djava.io.tmpdir=" + temporary))) {
            Node demo = nodes.start("demo");
            ProcessHandle process = ProcessHandle.of(demo.pid()).orElseThrow();
            List<ProcessHandle> children = await().atMost(Duration.ofMinutes(1))
                    .until(() -> process.children().toList(), started -> started.size() == 3);

            demo.terminate();
            demo.awaitExit();

            assertThat(children).noneMatch(ProcessHandle::isAlive);
            assertThat(temporary).isEmptyDirectory();
        }
    }
}
