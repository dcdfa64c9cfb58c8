package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.mapping.FixedLayout;
import io.clusterboost.readers.Frame;
import io.clusterboost.readers.Framed;
import io.clusterboost.readers.Readers;
import io.clusterboost.readers.Source;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;

/** JSON Lines and fixed width in whole steps. The manual shows parts of this. */
class FileFormatsIT {

    record Payment(long id, String payee, BigDecimal amount, LocalDate due) {}

    record Header(String type, String sender) {}

    record Trailer(String type, long count, BigDecimal total) {}

    @AutoClose
    private static final StepRig RIG = new StepRig(TestDatabase.postgres(), List.of());

    private final Readers read = RIG.context.getBean(Readers.class);
    private final Writers write = RIG.context.getBean(Writers.class);
    private final ParallelSteps steps = RIG.steps;

    private final FixedLayout layout = new FixedLayout()
            .constant("D")
            .digits("id", 8)
            .text("payee", 20)
            .digits("amount", 10, 2)
            .date("due", "yyyyMMdd");

    private final Frame<Header, Trailer> frame = Frame.of("H", Header.class, "T", Trailer.class)
            .count(Trailer::count)
            .sum("amount", Trailer::total);

    @TempDir
    private Path folder;

    @BeforeEach
    void createTables() {
        RIG.database.execute(
                "drop table if exists payment, again",
                "create table payment(id bigint primary key, payee varchar(20), amount numeric(10, 2), due date)",
                "create table again(like payment including all)",
                """
                insert into payment select n, nullif('Zoë "' || n % 7, 'Zoë "0'), (n - 5000) / 100.0, date '2027-01-01' + n
                from generate_series(1, 10000) n""");
    }

    @Test
    void aFramedJsonLinesFileComesBackWhole() {
        Path file = folder.resolve("payments.jsonl.gz");

        complete(steps.named("export")
                .read(read.table("payment", Payment.class))
                .sum("amount", Payment::amount)
                .export(write.jsonLines(file, Payment.class)
                        .header(new Header("H", "NORTH"))
                        .trailer(all -> new Trailer("T", all.rows(), all.total("amount")))));
        Source<Framed<Header, Payment, Trailer>> payments =
                read.jsonLines(file, Payment.class).framed(frame);

        assertLoadsThePayments(payments);
    }

    @Test
    void aFramedFixedWidthFileComesBackWhole() {
        Path file = folder.resolve("payments.txt");
        FixedLayout first = new FixedLayout().text("type", 1).text("sender", 10);
        FixedLayout last = new FixedLayout().text("type", 1).digits("count", 8).digits("total", 12, 2);

        complete(steps.named("export")
                .read(read.table("payment", Payment.class))
                .sum("amount", Payment::amount)
                .export(write.fixedWidth(file, Payment.class, layout)
                        .header(first, new Header("H", "NORTH"))
                        .trailer(last, all -> new Trailer("T", all.rows(), all.total("amount")))));
        Source<Framed<Header, Payment, Trailer>> payments = read.fixedWidth(file, Payment.class, layout)
                .framed(frame)
                .headerLayout(first)
                .trailerLayout(last);

        assertLoadsThePayments(payments);
    }

    @Test
    void theLaterOfTwoLinesWithOneKeyWinsAnUpsert() throws IOException {
        Path file = Files.write(
                folder.resolve("in.jsonl"),
                IntStream.range(0, 20_000)
                        .mapToObj(n -> "{\"amount\":%d,\"id\":%d}".formatted(n, Math.abs(10_000 - n)))
                        .toList());
        Source<Payment> payments = read.jsonLines(file, Payment.class);

        complete(steps.named("load")
                .read(payments)
                .write(write.table("again", Payment.class).upsert()));

        assertThat(RIG.jdbc().queryForObject("select count(*) from again where amount = id + 10000", Integer.class))
                .isEqualTo(10_000);
    }

    @Test
    void rejectsHaveTheirLineAndField() throws IOException {
        Path file = Files.writeString(folder.resolve("in.txt"), """
                D00000001Ann                 000000125020270131
                D00000002Bob                 00000012x020270131
                D00000003Cy
                D00000004Di                  000000125020270131
                """);
        Source<Payment> payments = read.fixedWidth(file, Payment.class, layout);

        JobExecution execution = complete(steps.named("load")
                .read(payments)
                .write(write.table("again", Payment.class))
                .rejectLimit(2));
        RIG.context
                .getBean(Rejects.class)
                .export(execution.getStepExecutions().iterator().next(), folder.resolve("rejects.csv"));

        assertThat(RIG.jdbc().queryForList("select id from again order by id", Integer.class))
                .containsExactly(1, 4);
        assertThat(folder.resolve("rejects.csv"))
                .content()
                .contains(
                        "in.txt, line 2",
                        "amount",
                        "00000012x0",
                        "in.txt, line 3",
                        "11 characters, not 47",
                        "D00000003Cy");
    }

    private void assertLoadsThePayments(Source<Framed<Header, Payment, Trailer>> payments) {
        complete(steps.named("load").read(payments).process(Framed::row).write(write.table("again", Payment.class)));

        assertThat(RIG.jdbc().queryForList("select * from again order by id"))
                .isEqualTo(RIG.jdbc().queryForList("select * from payment order by id"));
    }

    private static JobExecution complete(ParallelStepBuilder step) {
        JobExecution execution = RIG.run(step.build());
        assertThat(execution.getAllFailureExceptions()).isEmpty();
        assertThat(execution.getStatus()).isEqualTo(BatchStatus.COMPLETED);
        return execution;
    }
}
