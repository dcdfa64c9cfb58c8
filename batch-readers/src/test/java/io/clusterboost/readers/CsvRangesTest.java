package io.clusterboost.readers;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.core.io.ByteArrayResource;

class CsvRangesTest extends CsvFixture {

    record Note(int id, String text) {}

    /** The row limit is also the largest block, so these files have a block boundary every few rows. */
    @Test
    void splitsAndRestartsNeverFallInsideARecord() {
        String[] pieces = {"a", "é", "😀", ",", "\"", "\n", "\r", "\r\n", " ", "7,x"};
        String[] ends = {"\n", "\r\n", "\r", "\n\n", "\r\n,\r\n"};
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            String gap = seed % 4 == 0 ? ", " : ",";
            List<Note> notes = new ArrayList<>();
            StringBuilder csv = new StringBuilder("id" + gap + "text");
            for (int id = 0; id < 60; id++) {
                String text = random.ints(random.nextInt(6), 0, pieces.length)
                        .mapToObj(at -> pieces[at])
                        .collect(Collectors.joining());
                boolean bare = text.matches("[aé😀][aé😀\"]*");
                csv.append(ends[random.nextInt(ends.length)]).append(id).append(gap);
                csv.append(bare ? text : '"' + text.replace("\"", "\"\"") + '"');
                notes.add(new Note(id, text));
            }
            Path file = file(csv + (seed % 2 == 0 ? "" : ends[seed % ends.length]));

            CsvSource<Note> source = read.csv(file, Note.class).maxRowBytes(40 + seed);
            assertThat(Reading.disturbed(source, seed, 9)).as("seed %d", seed).isEqualTo(notes);
        }
    }

    @Test
    void anotherNodeReadsFromThePlanAlone() {
        Path file = file("Notes\n\n" + csv(1, 30_000));
        Plan plan = read.csv(file, Note.class).plan(8);
        List<Note> all = new ArrayList<>();
        long size = 0;

        assertThat(plan.ranges()).hasSize(8);
        assertThat(read.csv(file, Note.class).plan(100).ranges())
                .as("none under 2,000 rows")
                .hasSize(15);
        for (Range range : plan.ranges()) {
            try (Cursor<Note> cursor = read.csv(file, Note.class).open(plan.settings(), range)) {
                Page<Note> batch = cursor.next(30_000, Long.MAX_VALUE);
                assertThat(batch.last()).isTrue();
                assertThat(batch.placeOf(0)).isEqualTo("in.csv, line " + (all.size() + 4));
                all.addAll(batch.items());
                size += batch.size();
            }
        }
        assertThat(all).isEqualTo(notes(1, 30_000));
        assertThat(size).isEqualTo(plan.size()).isEqualTo(30_000);
    }

    @Test
    void aMissingOrDifferentFileIsAnObstacleAndIsNeverRead() throws IOException {
        Path file = file(csv(1, 500));
        CsvSource<Note> source = read.csv(file, Note.class).maxRowBytes(64);
        Plan plan = source.plan(1);
        assertThat(source.obstacle(plan.settings())).isEmpty();

        file(csv(1, 500).replace("n250", "x250"));
        try (Cursor<Note> cursor = source.open(plan.settings(), plan.ranges().get(0))) {
            assertThatThrownBy(() -> cursor.next(500, Long.MAX_VALUE)).hasMessageContaining("differs");
        }
        file(csv(1, 500).replace("n500", "x500"));
        assertThat(source.obstacle(plan.settings()).orElseThrow()).contains("in.csv differs");
        Files.delete(file);
        assertThat(read.csv(file, Note.class).obstacle(plan.settings()).orElseThrow())
                .contains("in.csv does not exist");
    }

    @Test
    void aStockStepResumesOnlyInTheSameFile() {
        CsvSource<Note> source = read.csv(file(csv(1, 500)), Note.class).maxRowBytes(64);
        ExecutionContext context = new ExecutionContext();

        assertThat(Reading.some(source, context, 7)).isEqualTo(notes(1, 7));
        assertThat(Reading.some(source, context, 3)).isEqualTo(notes(8, 10));
        file(csv(1, 500).replace("n250", "x250"));
        assertThatThrownBy(() -> Reading.some(source, context, 3)).hasMessageContaining("has changed");
    }

    @Test
    void whatCannotSeekIsOneRangeAndStillResumes() throws IOException {
        String csv = csv(1, 90);
        for (CsvSource<Note> source : List.of(
                read.csv(file("in.csv.gz", gzip(csv)), Note.class),
                read.csv(file("wide.csv", csv.getBytes(UTF_16)), Note.class),
                read.csv(new ByteArrayResource(csv.getBytes(UTF_8)), Note.class))) {
            assertThat(source.plan(4, 1).ranges()).hasSize(1);
            assertThat(Reading.disturbed(source.maxRowBytes(64), 1, 9)).isEqualTo(notes(1, 90));
        }
        Path cut = file("cut.csv.gz", Arrays.copyOf(gzip(csv), 100));
        assertThatThrownBy(() -> read.csv(cut, Note.class).plan(1)).hasMessageContaining("incomplete gzip");
    }

    @Test
    void aPatternReadsItsFilesInOrderEachInItsOwnDialect() throws IOException {
        file("a.csv", csv(1, 20).getBytes(UTF_8));
        file("b.csv", "text;id".getBytes(UTF_8));
        file("c.csv.gz", gzip(csv(21, 40).replace(',', ';')));
        file("d.csv", "TEXT|ID\nn41|41".getBytes(UTF_8));

        for (int seed = 0; seed < 10; seed++) {
            assertThat(Reading.disturbed(read.csv(folder + "/*.csv*", Note.class), seed, 9))
                    .isEqualTo(notes(1, 41));
        }
        Path relative = Path.of("").toAbsolutePath().relativize(folder);
        assertThat(Reading.all(read.csv(relative + "/?.csv", Note.class))).hasSize(21);
        assertThatThrownBy(() -> read.csv("*.none").plan(1)).hasMessageContaining("No file matches");
        assertThatThrownBy(() -> read.csv(folder + "/none/*.csv").plan(1)).hasMessageContaining("No file matches");
        assertThatThrownBy(() -> read.csv(folder + "/*.tsv").plan(1)).hasMessageContaining("No file matches");
    }

    @Test
    void aPatternPassesOverFoldersButNoFileThatItCannotRead() throws IOException {
        file("a.csv", csv(1, 2).getBytes(UTF_8));
        Path odd = Files.createDirectory(folder.resolve("my dir#1 100%"));
        Files.copy(folder.resolve("a.csv"), odd.resolve("a.csv"));
        assertThat(Reading.all(read.csv(odd + "/*.csv"))).hasSize(2);
        Files.createDirectory(folder.resolve("b.csv"));
        assertThat(Reading.all(read.csv(folder + "/*.csv"))).hasSize(2);

        Files.createSymbolicLink(folder.resolve("c.csv"), folder.resolve("gone"));
        assertThatThrownBy(() -> read.csv(folder + "/*.csv").plan(1)).hasMessageContaining("c.csv does not exist");
    }

    @Test
    void badRowsKeepTheirPlaceAmongTheOthers() {
        CsvSource<Note> source = read.csv(file("id,text\n1,\"a\nb\"\nx,c\n3,d,e\n4,f\n"), Note.class);
        Plan plan = source.plan(1);

        try (Cursor<Note> cursor =
                source.openKeepingBadRows(plan.settings(), plan.ranges().get(0))) {
            Page<Note> batch = cursor.next(9, 1 << 20);
            assertThat(batch.items()).containsExactly(new Note(1, "a\nb"), null, null, new Note(4, "f"));
            assertThat(batch.badRows().get(1))
                    .isEqualTo(new BadRow(
                            "in.csv, line 4",
                            "id",
                            "'x' is not a number",
                            "the value is not a number",
                            List.of(Map.of("text", "c"))));
            assertThat(batch.badRows().get(2).reason()).isEqualTo("the row has 3 fields, not 2");
            assertThat(batch.fieldsOf(2)).containsExactly(entry("id", "3"), entry("text", "d"), entry("field 3", "e"));
            assertThat(batch.fieldsOf(0)).containsExactly(entry("id", "1"), entry("text", "a\nb"));
        }
    }

    private static String csv(int first, int last) {
        return "id,text\n"
                + notes(first, last).stream()
                        .map(note -> note.id() + "," + note.text() + "\n")
                        .collect(Collectors.joining());
    }

    private static List<Note> notes(int first, int last) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(id -> new Note(id, "n" + id))
                .toList();
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
