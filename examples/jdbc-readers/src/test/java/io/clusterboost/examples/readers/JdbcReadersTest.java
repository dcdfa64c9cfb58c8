package io.clusterboost.examples.readers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class JdbcReadersTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            paging                                  | pagingJob      | 10 10 10 10 10 | 10 10 10 10 10
            paging maxRows=25                       | pagingJob      | 10 10 5        | 10 10 5
            paging pageSize=20 --batch.chunk.size=25 | pagingJob      | 20 20 10       | 25 25
            cursor fetchSize=15 maxRows=40          | cursorJob      | 15 15 10       | 10 10 10 10
            """)
    void pagesAndChunksHaveTheirOwnSizes(String line, String job, String pages, String chunks, CapturedOutput output) {
        assertThat(JdbcReaders.run(line.split(" "))).isZero();

        assertThat(output)
                .contains(
                        "REPORT: " + job,
                        "id=1, name=Record 1, value=10.25, status=PROCESSED, createdDate=2027-01-02T09:00");
        assertThat(numbers("Page \\d+: (\\d+) records", output)).isEqualTo(pages);
        assertThat(numbers("Wrote (\\d+) records", output)).isEqualTo(chunks);
    }

    @Test
    void threadsReadTheLimitBetweenThem(CapturedOutput output) {
        assertThat(JdbcReaders.run("multithread", "threadPoolSize=3", "pageSize=7", "maxRows=33"))
                .isZero();

        assertThat(output).contains("REPORT: multiThreadJob", "Total Records:       33");
        assertThat(Stream.of(numbers("Page \\d+: (\\d+) records", output).split(" "))
                        .mapToInt(Integer::parseInt)
                        .sum())
                .isEqualTo(33);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--debug",
                "scroll",
                "cursor pageSize=5",
                "paging pageSize=0",
                "paging maxRows=many",
                "paging maxRows"
            })
    void aWrongArgumentPrintsTheUsage(String line, CapturedOutput output) {
        assertThat(JdbcReaders.run(line.split(" "))).isEqualTo(2);

        assertThat(output.getErr()).contains(Arguments.USAGE);
    }

    private static String numbers(String regex, CapturedOutput output) {
        return Pattern.compile(regex)
                .matcher(output)
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.joining(" "));
    }
}
