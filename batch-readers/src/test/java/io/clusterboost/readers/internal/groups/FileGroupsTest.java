package io.clusterboost.readers.internal.groups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.readers.CsvFrameTest;
import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Readers;
import io.clusterboost.readers.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;

class FileGroupsTest {

    record Entry(long account, int n) {}

    @TempDir
    Path folder;

    private Source<List<Entry>> groups(String rows) throws IOException {
        return new Readers(new SimpleDriverDataSource())
                .csv(Files.writeString(folder.resolve("in.csv"), "account,n\n" + rows), Entry.class)
                .groupBy("Account");
    }

    @Test
    void noPlanOrSplitDividesAGroup() throws IOException {
        Random random = new Random(2);
        for (int round = 0; round < 60; round++) {
            List<Long> accounts =
                    LongStream.range(0, random.nextInt(12)).boxed().collect(Collectors.toList());
            Collections.rotate(accounts, round % 2 * 3);
            List<List<Entry>> expected = new ArrayList<>();
            StringBuilder text = new StringBuilder();
            for (long account : accounts) {
                expected.add(IntStream.rangeClosed(0, random.nextInt(6))
                        .mapToObj(n -> new Entry(account, n))
                        .toList());
                expected.get(expected.size() - 1)
                        .forEach(entry -> text.append(random.nextBoolean() ? "00" : "")
                                .append(account + "," + entry.n())
                                .append("\n".repeat(1 + random.nextInt(2))));
            }
            Source<List<Entry>> source = groups(text.toString());
            Plan plan = source.plan(1 + random.nextInt(9), 1);

            List<List<Entry>> found = new ArrayList<>();
            for (Range range : plan.ranges()) {
                Optional<String> cut = source.split(plan.settings(), range, 1, 1 + random.nextInt(9));
                found.addAll(CsvFrameTest.all(source, plan, new Range(range.after(), cut.orElse(range.through()))));
                cut.ifPresent(after -> found.addAll(CsvFrameTest.all(source, plan, new Range(after, range.through()))));
            }
            assertThat(found).isEqualTo(expected);
        }
    }

    @Test
    void aGroupThatComesTwiceOrARowOfNoKnownGroupIsRefusedInPlanning() throws IOException {
        Source<?> unsorted = groups("1,1\n2,1\n1,2\n");
        assertThatThrownBy(() -> unsorted.plan(1))
                .hasMessage("in.csv, line 4: the row belongs to the group that began at in.csv, line 2."
                        + " Sort the file by Account.");
        Source<?> unknown = groups("1,1\nx,1\n");
        assertThatThrownBy(() -> unknown.plan(1)).hasMessageContaining("line 3", "its group is unknown");
    }

    @Test
    void aBadRowMakesItsGroupBadAndAllItsRowsCanBeShown() throws IOException {
        Source<List<Entry>> source = groups("1,1\n1,x\n1,3\n2,1\n");
        Plan plan = source.plan(1);

        try (Cursor<List<Entry>> cursor =
                source.openKeepingBadRows(plan.settings(), plan.ranges().get(0))) {
            Page<List<Entry>> batch = cursor.next(5, 1 << 20);
            assertThat(batch.items()).containsExactly(null, List.of(new Entry(2, 1)));
            assertThat(batch.badRows().get(0).place()).isEqualTo("in.csv, line 3");
            assertThat(batch.rowsOf(0)).extracting(row -> row.get("n")).containsExactly("1", "x", "3");
        }
    }
}
