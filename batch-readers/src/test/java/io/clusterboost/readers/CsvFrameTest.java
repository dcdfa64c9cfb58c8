package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;

public class CsvFrameTest {

    record Header(String partner, LocalDate day) {}

    record Payment(long id, BigDecimal amount) {}

    record Trailer(long count, BigDecimal total) {}

    private static final Header HEADER = new Header("ACME", LocalDate.of(2027, 1, 23));
    private static final Frame<Header, Trailer> FRAME = Frame.of("H", Header.class, "T", Trailer.class)
            .count(Trailer::count)
            .sum("amount", Trailer::total);

    @TempDir
    Path folder;

    private CsvSource<Payment> csv(String text) throws IOException {
        return new Readers(new SimpleDriverDataSource())
                .csv(Files.writeString(folder.resolve("in.csv"), text), Payment.class);
    }

    /** Reads with another source than the one that planned, as another node would. */
    static <T> List<T> all(Source<T> planner, Source<T> worker, int partitions) {
        Plan plan = planner.plan(partitions, 1);
        List<T> items = new ArrayList<>();
        plan.ranges().forEach(range -> items.addAll(all(worker, plan, range)));
        return items;
    }

    public static <T> List<T> all(Source<T> source, Plan plan, Range range) {
        List<T> items = new ArrayList<>();
        try (Cursor<T> cursor = source.openKeepingBadRows(plan.settings(), range)) {
            for (boolean last = false; !last; ) {
                Page<T> batch = cursor.next(3, 1 << 20);
                items.addAll(batch.items());
                last = batch.last();
            }
        }
        return items;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "H,ACME,2027-01-23\n1,10.50\n2,20.00\nT,2,30.50\n",
                "H,ACME,20270123,filler\n1,10.50\n2,20.00\nT,2,30.50",
                "\uFEFFh;ACME;23.01.2027\r\n\r\n1;10,50;\r\n2;20,00;\r\n\r\nt;2;30,50\r\n;;\r\n\r\n",
                "Payments\n\n\"H\"\t\"ACME\"\t23/01/2027\n1\t10.50\n2\t20.00\n\"T\"\t2\t30.50\n",
                "H,ACME,2027-01-23\nAmount,ID\n10.50,1\n20.00,2\nT,2,30.50\n"
            })
    void eachRowComesWithItsHeaderAndTrailerHoweverTheFileWasSaved(String text) throws IOException {
        CsvSource<Payment> rows = text.contains("ID") ? csv(text) : csv(text).noHeader();
        Trailer trailer = new Trailer(2, new BigDecimal("30.50"));

        for (int partitions : List.of(1, 4)) {
            assertThat(all(rows.framed(FRAME), rows.framed(FRAME), partitions))
                    .containsExactly(
                            new Framed<>(HEADER, new Payment(1, new BigDecimal("10.50")), trailer),
                            new Framed<>(HEADER, new Payment(2, new BigDecimal("20.00")), trailer));
        }
    }

    @Test
    void aFileWithNoRowsIsSound() throws IOException {
        Source<?> source = csv("H;ACME;2027-01-23\nT;0;0\n").noHeader().framed(FRAME);
        Plan plan = source.plan(1);

        assertThat(all(source, plan, plan.ranges().get(0))).isEmpty();
    }

    @Test
    void aBadRowStillCountsTowardTheTrailer() throws IOException {
        CsvSource<Framed<Header, Payment, Trailer>> source =
                csv("H,ACME,2027-01-23\nx,1\n2,2\nT,2,3\n").noHeader().framed(FRAME);

        assertThat(all(source, source, 1)).hasSize(2).containsNull();
    }

    @Test
    void aFileThatItsTrailerDoesNotProveIsRefusedInPlanning() throws IOException {
        String start = "H,ACME,2027-01-23\n1,10\n";
        Map<String, String> faults = Map.of(
                start + "1,10\n",
                "line 3: the file does not end with a trailer whose first field is 'T'",
                start + "T,2,10\n",
                "line 3: the trailer states 2 for the rows, but the file has 1",
                start + "T,1,10.01\n",
                "states 10.01 for the sum of amount, but the rows add up to 10",
                start + "T,1\n",
                "The trailer of in.csv has too few fields",
                start + "T,one,10\n",
                "The trailer of in.csv, column count: 'one' is not a number",
                start + "2,ten\nT,2,20\n",
                "line 3, column amount: the value is not a number, so the total cannot",
                "1,10\nT,1,10\n",
                "does not begin with a header record whose first field is 'H'",
                "1,10\n" + start + "T,1,10\n",
                "does not begin with a header record");
        for (Map.Entry<String, String> fault : faults.entrySet()) {
            Source<?> source = csv(fault.getKey()).noHeader().framed(FRAME);
            assertThatThrownBy(() -> source.plan(1)).hasMessageContaining(fault.getValue());
        }
    }

    @Test
    void joinedFilesAreRefusedAlsoWithNoCount() throws IOException {
        Source<?> source = csv("1,10\nT,1,10\n2,20\nT,1,20\n").noHeader().framed(Frame.trailer("T", Trailer.class));

        assertThatThrownBy(() -> source.plan(1))
                .hasMessageContaining("line 2: a header record or a trailer stands among");
    }
}
