package io.clusterboost.metrics;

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

    private final Pace pace = new Pace("job/step");

    @Test
    void estimatesFromTheRecentPace() {
        for (int second = 0; second < 60; second++) {
            pace.advance(second * SECOND, 10L * second, second / 1000.0);
        }
        for (int second = 0; second < 20; second++) {
            pace.advance((60 + second) * SECOND, 600 + 100L * second, 0.06 + second / 100.0);
        }

        assertThat(pace.advance(80 * SECOND, 2600, 0.26).toLine())
                .isEqualTo("job/step: 26%, 2,600 records, 100/s, 0:01:14 left");
    }

    @Test
    void theWorkOfAnEarlierExecutionIsNotSpeed() {
        pace.advance(0, 0, 0);
        pace.advance(SECOND, 10, 0.51);

        assertThat(pace.advance(2 * SECOND, 20, 0.52).left()).hasSeconds(48);
    }

    @Test
    void anInputOfUnknownSizeHasARateButNoBar() {
        pace.advance(0, 5, Double.NaN);

        assertThat(pace.advance(SECOND, 55, Double.NaN).toBar()).isEqualTo("job/step: 55 records, 50/s");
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
