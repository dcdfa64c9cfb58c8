package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.Product;
import io.clusterboost.benchmarks.input.Shape;
import io.clusterboost.benchmarks.input.Work;
import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import java.io.IOException;
import java.util.Locale;

/** Each of our readers and writers in place of the stock one, in a stock step that is otherwise the same. */
public final class PartsAlone {

    private static final String STEP = "parts=1 chunk=20000 ";

    private PartsAlone() {}

    public static void readers(Options options) throws IOException {
        String step = STEP + "step=" + options.text("step", "chunk") + " mapper=names reader=";
        try (Arena arena = new Arena(Product.POSTGRESQL, options)) {
            arena.fill(Shape.PAYMENTS, options.number("rows", 500_000));
            for (Work.From from : Throughput.sources(options)) {
                Work work = new Work(from, Work.To.NOWHERE);
                Race race = arena.race("", work);
                if (from == Work.From.TABLE) {
                    String binary = " driver.prepareThreshold=-1";
                    race.enter("Our paging reader", arena.stock(work, step + "our-default"))
                            .enter("Our cursor reader", arena.stock(work, step + "our-cursor"))
                            .enter("Our multithread reader", arena.stock(work, step + "our-multithread"))
                            .enter("JdbcPagingItemReader", arena.stock(work, step + "paging" + binary))
                            .enter("JdbcCursorItemReader", arena.stock(work, step + "cursor" + binary));
                } else {
                    race.enter("Our CSV reader", arena.stock(work, step + "our-default"))
                            .enter("FlatFileItemReader", arena.stock(work, step + "tokenizer"));
                }
                race.enter("The step alone, on items in memory", arena.stock(work, step + "memory"))
                        .run(options);
            }
        }
    }

    public static void writers(Options options) throws IOException {
        String step = STEP + "step=" + options.text("step", "chunk") + " reader=memory";
        try (Arena arena = new Arena(Product.POSTGRESQL, options)) {
            arena.fill(Shape.PAYMENTS, options.number("rows", 300_000));
            for (String to : options.list("to", "insert,sql,upsert,ignore")) {
                Work work = new Work(Work.From.MEMORY, Work.To.valueOf(to.toUpperCase(Locale.ROOT)));
                arena.race("", work)
                        .enter("Our writer", arena.stock(work, step + " writer=ours"))
                        .enter("JdbcBatchItemWriter", arena.stock(work, step + Tunings.POSTGRES_DRIVER))
                        .enter("The database alone", arena.databaseAlone(work))
                        .run(options);
            }
        }
    }
}
