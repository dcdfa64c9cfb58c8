package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.Part;
import io.clusterboost.benchmarks.input.Product;
import io.clusterboost.benchmarks.input.Shape;
import io.clusterboost.benchmarks.input.Work;
import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * The races into a table that has rows already. Beside {@code stock} and {@code database}, {@code peers} takes {@code
 * by-hand}: the same shortcut as ours, in the SQL of whoever can spell it.
 */
public final class Upserts {

    private static final String MERGE = """
            merge into target t using (select * from source where %1$s) s on t.id = s.id and t.%2$s
            when matched and (t.name, t.amount, t.status, t.created_date)
              is distinct from (s.name, s.amount, s.status, s.created_date)
            then update set name = s.name, amount = s.amount, status = s.status, created_date = s.created_date
            when not matched then insert values (s.*)""";

    private Upserts() {}

    public static void ofDifferingRows(Options options) throws IOException {
        List<Work.To> targets = options.list("to", "upsert,overwrite").stream()
                .map(name -> Work.To.valueOf(name.toUpperCase(Locale.ROOT)))
                .toList();
        race(targets, options.withDefaults("rows=500000"));
    }

    public static void ofFewChanges(Options options) throws IOException {
        race(List.of(Work.To.REFRESH), options.withDefaults("rows=2000000"));
    }

    /** Stock has no replace. It does an upsert, and has no row to delete. */
    public static void besideReplace(Options options) throws IOException {
        race(List.of(Work.To.REPLACE), options.withDefaults("rows=2000000"));
    }

    private static void race(List<Work.To> targets, Options options) throws IOException {
        try (Arena arena = new Arena(Product.POSTGRESQL, options)) {
            arena.fill(Shape.PAYMENTS, options.number("rows", 0));
            for (Work.To to : targets) {
                for (Work.From from : Throughput.sources(options.withDefaults("from=table"))) {
                    race(arena, new Work(from, to), options);
                }
            }
        }
    }

    private static void race(Arena arena, Work work, Options options) throws IOException {
        boolean replace = work.to() == Work.To.REPLACE;
        boolean fewDiffer = replace || work.to() == Work.To.REFRESH;
        Work upsert = replace ? new Work(work.from(), Work.To.REFRESH) : work;
        String tuning = Tunings.best(Product.POSTGRESQL, upsert);
        List<String> peers = options.list("peers", "stock,database,by-hand");
        Race race = arena.race("", work).enter(Throughput.OURS, arena.ours(work));
        if (peers.contains("stock")) {
            race.enter("Stock Spring Batch, tuned", arena.stock(upsert, tuning));
        }
        if (peers.contains("by-hand") && fewDiffer) {
            race.enter("Stock, with where is distinct from", arena.stock(upsert, tuning + " writer=skipping"));
        }
        if (peers.contains("database") && !fewDiffer) {
            race.enter("The database alone, on conflict", arena.databaseAlone(work));
        }
        if (peers.contains(fewDiffer ? "database" : "by-hand")) {
            race.enter(
                    "The database alone, by merge",
                    arena.databaseAlone(work, part -> merge(part) + (replace ? delete(part) : "")));
        }
        race.run(options);
    }

    private static String merge(Part part) {
        return MERGE.formatted(part.condition(), part.condition().replace(" and id", " and t.id"));
    }

    /** The rows that are gone have the lowest keys. */
    private static String delete(Part part) {
        return "; delete from target t where (%s or %s) and not exists (select from source s where s.id = t.id and %1$s)"
                .formatted(part.condition(), part.number() == 0 ? "id < 0" : "false");
    }
}
