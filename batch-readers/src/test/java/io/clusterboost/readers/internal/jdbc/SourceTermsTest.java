package io.clusterboost.readers.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.mapping.SealedTerms;
import io.clusterboost.readers.CsvSource;
import io.clusterboost.readers.Readers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;

class SourceTermsTest {

    record Day(int id, LocalDate day) {}

    @Test
    void aDateFormatIsComparedByItsPattern(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("days.csv"), "id,day\n1,01.02.2026\n");
        CsvSource<Day> days = new Readers(new SimpleDriverDataSource()).csv(file, Day.class);
        String settings = days.dateFormat("dd.MM.uuuu").plan(1).settings();
        SealedTerms sealed = SealedTerms.of(days.dateFormat("dd.MM.uuuu").terms(settings));

        assertThat(sealed.changeTo(days.dateFormat("dd.MM.uuuu").terms(settings))
                        .names())
                .isEmpty();
        assertThat(sealed.changeTo(days.dateFormat("MM.dd.uuuu").terms(settings))
                        .names())
                .containsExactly("the source's date formats");
    }
}
