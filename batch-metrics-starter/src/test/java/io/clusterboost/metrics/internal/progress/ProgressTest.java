package io.clusterboost.metrics.internal.progress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class ProgressTest {

    private static final long SECOND = 1_000_000_000;

    @Test
    void aLineHasThePartTheRateAndTheTimeLeft() {
        assertThat(new Progress("job/step", 2600, 0.26, 100, Duration.ofSeconds(74)).toLine())
                .isEqualTo("job/step: 26%, 2,600 records, 100/s, 0:01:14 left");
    }

    @Test
    void anInputOfUnknownSizeHasARateButNoBar() {
        assertThat(new Progress("job/step", 55, Double.NaN, 50, null).toBar()).isEqualTo("job/step: 55 records, 50/s");
    }

    @Test
    void theBarIsErasedOnceAtTheEnd() {
        ByteArrayOutputStream terminal = new ByteArrayOutputStream();
        ProgressBar bar = new ProgressBar(new PrintStream(terminal, false, StandardCharsets.UTF_8));

        bar.show(List.of(new Progress("load", 500, 0.5, 100, Duration.ofSeconds(5))), 0);
        bar.show(List.of(), 1);
        bar.show(List.of(), 2);

        assertThat(terminal.toString(StandardCharsets.UTF_8))
                .isEqualTo("\033[K[##########----------] 50%, 500 records, 100/s, 0:00:05 left\r\033[K\r");
    }

    @Test
    void theLogGetsOneLinePerInterval(CapturedOutput output) {
        ProgressLog log = new ProgressLog(Duration.ofSeconds(10), 0);

        for (int second = 1; second < 30; second++) {
            log.show(List.of(new Progress("load", second, Double.NaN, 1, null)), second * SECOND);
        }

        assertThat(output.getAll()
                        .lines()
                        .filter(line -> line.contains("load: "))
                        .map(line -> line.replaceAll(".*load: ", "")))
                .containsExactly("10 records, 1/s", "20 records, 1/s");
    }
}
