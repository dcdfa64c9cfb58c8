package io.clusterboost.examples.recipes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.FileSystemUtils;

/** What a release has stored must open in every later one. Add a sample for each new format, and never change one. */
class StoredFormatIT {

    @ParameterizedTest
    @ValueSource(strings = "format-1")
    void jobsThatWereStoppedHalfWayAreFinished(String format, @TempDir Path calmFolder) throws Exception {
        try (TestDatabase stored = TestDatabase.postgres();
                TestDatabase calm = TestDatabase.postgres()) {
            Map<String, String> expected = new Site(calm, calmFolder, StoredSample.ACCOUNTS).undisturbedOutcomes();
            FileSystemUtils.deleteRecursively(StoredSample.FOLDER);
            Site site = new Site(stored, StoredSample.FOLDER);
            stored.execute(new ClassPathResource(format + "/database.sql").getContentAsString(UTF_8));
            Files.write(
                    site.sample.partnerFile(), new ClassPathResource(format + "/payments.csv").getContentAsByteArray());

            try (ConfigurableApplicationContext context = site.start(List.of(), StoredSample.NODE)) {
                for (String job : Sample.JOBS) {
                    assertThat(site.rowsRead(job)).as(job).isPositive();

                    site.run(context, job, job, StoredSample.RUN);

                    assertThat(site.executions(job, StoredSample.RUN)).as(job).hasSize(2);
                    assertThat(site.outcome(job)).as(job).isEqualTo(expected.get(job));
                }
            }
        }
    }
}
