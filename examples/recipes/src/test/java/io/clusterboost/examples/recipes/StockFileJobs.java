package io.clusterboost.examples.recipes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.examples.recipes.Ledger.Entry;
import io.clusterboost.examples.recipes.Partner.Detail;
import io.clusterboost.examples.recipes.Partner.Header;
import io.clusterboost.examples.recipes.Partner.Payment;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.database.JdbcBatchItemWriter;
import org.springframework.batch.infrastructure.item.file.FlatFileItemReader;
import org.springframework.batch.infrastructure.item.file.FlatFileItemWriter;
import org.springframework.batch.infrastructure.item.file.builder.FlatFileItemReaderBuilder;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.core.io.FileSystemResource;

/** The partner's file and the export in stock Spring Batch. Fields are split and joined by hand, with no quoting. */
class StockFileJobs {

    @Value("${sample.folder}")
    Path folder;

    @Bean
    Job stockPartner(StockSteps stock) {
        Path file = folder.resolve("payments.csv");
        AtomicReference<Header> header = new AtomicReference<>();
        JdbcBatchItemWriter<Payment> writer =
                stock.batch("insert into payment values (?, ?, ?, ?)", (payment, insert) -> {
                    insert.setString(1, payment.partner());
                    insert.setObject(2, payment.sent());
                    insert.setLong(3, payment.reference());
                    insert.setBigDecimal(4, payment.amount());
                });
        return stock.job(
                "stockPartner",
                stock.once("verify", () -> header.getAndSet(verify(file))),
                // The sample has as many payments as entries.
                stock.inHalves("load", "select max(id) from entry", half -> {
                    int before = (int) Math.max(0, half.after());
                    FlatFileItemReader<Detail> reader = new FlatFileItemReaderBuilder<Detail>()
                            .name("payments")
                            .resource(new FileSystemResource(file))
                            .linesToSkip(1 + before)
                            .maxItemCount((int) half.through() - before)
                            .lineMapper((line, number) -> {
                                String[] fields = line.split(",", -1);
                                return new Detail(fields[0], Long.parseLong(fields[1]), new BigDecimal(fields[2]));
                            })
                            .build();
                    return stock.chunks(
                            "load" + half.number(),
                            2 * StockSteps.CHUNK,
                            reader,
                            detail -> Partner.paymentOf(header.get(), detail),
                            writer);
                }));
    }

    private static Header verify(Path file) throws IOException {
        try (BufferedReader lines = Files.newBufferedReader(file)) {
            String[] header = lines.readLine().split(",", -1);
            long count = 0;
            BigDecimal total = BigDecimal.ZERO;
            String line = lines.readLine();
            for (; line.startsWith("D"); line = lines.readLine()) {
                count++;
                total = total.add(new BigDecimal(line.substring(line.lastIndexOf(',') + 1)));
            }
            assertThat(line).isEqualTo("T," + count + "," + total);
            return new Header(header[1], LocalDate.parse(header[2]));
        }
    }

    @Bean
    Job stockExport(StockSteps stock) {
        Map<Integer, BigDecimal> sums = new ConcurrentHashMap<>();
        LongAdder rows = new LongAdder();
        Function<StockSteps.Half, Step> export = half -> {
            FlatFileItemWriter<Entry> part =
                    new FlatFileItemWriter<>(
                            new FileSystemResource(folder.resolve("part" + half.number())),
                            entry -> entry.id() + "," + entry.account() + "," + entry.booked() + "," + entry.amount()) {
                        @Override
                        public String doWrite(Chunk<? extends Entry> items) {
                            rows.add(items.size());
                            sums.merge(
                                    half.number(),
                                    items.getItems().stream()
                                            .map(Entry::amount)
                                            .reduce(BigDecimal.ZERO, BigDecimal::add),
                                    BigDecimal::add);
                            return super.doWrite(items);
                        }
                    };
            // A restart counts on what each chunk wrote, as ours does.
            part.setForceSync(true);
            String sql = "select * from entry where " + half.of("id") + " order by id";
            return stock.chunks(
                    "export" + half.number(),
                    2 * StockSteps.CHUNK,
                    stock.cursor(sql, StockDatabaseJobs.ENTRIES),
                    entry -> entry,
                    part);
        };
        return stock.job(
                "stockExport", stock.inHalves("export", "select max(id) from entry", export), stock.once("join", () -> {
                    try (FileOutputStream out =
                            new FileOutputStream(folder.resolve("joined").toFile())) {
                        out.write("id,account,booked,amount\n".getBytes(UTF_8));
                        Files.copy(folder.resolve("part1"), out);
                        Files.copy(folder.resolve("part2"), out);
                        out.write(("T," + rows.sumThenReset() + ","
                                        + sums.remove(1).add(sums.remove(2)) + "\n")
                                .getBytes(UTF_8));
                        out.getFD().sync();
                    }
                    return Files.move(folder.resolve("joined"), folder.resolve("entries.csv"));
                }));
    }
}
