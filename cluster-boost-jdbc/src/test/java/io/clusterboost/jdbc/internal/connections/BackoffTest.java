package io.clusterboost.jdbc.internal.connections;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class BackoffTest {

    @Test
    void logsAConflictOnlyOnceItLastsAndNotAsAnOutage(CapturedOutput output) {
        Backoff backoff = new Backoff(Duration.ofMinutes(2));
        SQLException conflict = new SQLException("could not serialize access", "40001");

        assertThat(backoff.pauseAfter(conflict)).isTrue();
        assertThat(output).doesNotContain("serialize");
        while (!output.getAll().contains("serialize")) {
            assertThat(backoff.pauseAfter(conflict)).isTrue();
        }

        assertThat(output)
                .contains("again for up to 120 s", "could not serialize access")
                .doesNotContain("Waiting");
    }
}
