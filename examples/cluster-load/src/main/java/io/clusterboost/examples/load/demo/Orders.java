package io.clusterboost.examples.load.demo;

import java.io.BufferedWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;

/** The demo's data, as a file and as a table. An order's id is its line number after the header. */
final class Orders {

    /** No key, so that nothing but the job itself keeps a row from arriving twice. */
    static final String TABLE = "create table orders(id int, customer varchar(20), amount numeric(8, 2), placed date)";

    record Comparison(long rows, long missing, long doubled, long altered) {

        boolean isExact() {
            return missing == 0 && doubled == 0 && altered == 0;
        }
    }

    private Orders() {}

    static void generate(Path file, int rows) throws IOException {
        SplittableRandom random = new SplittableRandom();
        LocalDate newYear = LocalDate.of(2027, 1, 1);
        try (BufferedWriter csv = Files.newBufferedWriter(file)) {
            csv.write("id,customer,amount,placed\n");
            for (int id = 1; id <= rows; id++) {
                csv.write(id + ",customer-" + random.nextInt(50_000) + ","
                        + BigDecimal.valueOf(random.nextInt(100_000), 2) + "," + newYear.plusDays(random.nextInt(365))
                        + "\n");
            }
        }
    }

    /** Compares every value of every row. */
    static Comparison compare(Path file, JdbcTemplate jdbc) throws IOException {
        List<String> lines = Files.readAllLines(file);
        int[] copies = new int[lines.size()];
        AtomicLong altered = new AtomicLong();
        jdbc.query("select id, concat_ws(',', id, customer, amount, placed) from orders", (RowCallbackHandler) row -> {
            int id = row.getInt(1);
            if (id > 0 && id < copies.length && lines.get(id).equals(row.getString(2))) {
                copies[id]++;
            } else {
                altered.incrementAndGet();
            }
        });
        return new Comparison(
                IntStream.of(copies).sum() + altered.get(),
                IntStream.of(copies).skip(1).filter(count -> count == 0).count(),
                IntStream.of(copies).map(count -> Math.max(0, count - 1)).sum(),
                altered.get());
    }
}
