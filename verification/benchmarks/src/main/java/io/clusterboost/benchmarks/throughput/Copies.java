package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.Product;
import io.clusterboost.benchmarks.input.Shape;
import io.clusterboost.benchmarks.input.Work;
import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import org.springframework.jdbc.core.JdbcTemplate;

/** A table copied as it is, within one database and from another on the same server. */
public final class Copies {

    private static final Work WORK = new Work(Work.From.TABLE, Work.To.COPY);

    private Copies() {}

    public static void race(Options given) throws IOException {
        Options options = given.withDefaults(
                "warmups=3", "rounds=3", "peers=stock,by-hand,pipes,pg_dump,pgcopydb,pgloader,database");
        Shape shape = Shape.valueOf(options.text("shape", "payments").toUpperCase(Locale.ROOT));
        try (Arena arena = new Arena(Product.POSTGRESQL, options)) {
            arena.fill(shape, options.number("rows", 2_000_000) / shape.weight);
            for (String databases : options.list("databases", "1,2")) {
                race(arena, databases.equals("1") ? arena.database : arena.anotherWithTheInput(), options);
            }
        }
    }

    private static void race(Arena arena, TestDatabase from, Options options) throws IOException {
        boolean two = !from.equals(arena.database);
        String origin = two ? Origins.asOptions(from) : "";
        String stock = Tunings.best(Product.POSTGRESQL, WORK) + " chunk="
                + 20_000 / arena.rows().shape().weight + origin;
        CopyTools tools = new CopyTools(from, two ? "target" : "source", arena.database, arena.rows());
        Race race = arena.race(two ? "between two databases, " : "in one database, ", WORK)
                .enter(Throughput.OURS, arena.oursWith(WORK, origin));
        for (String peer : options.list("peers", "")) {
            switch (peer) {
                case "stock" -> race.enter("Stock Spring Batch, tuned", arena.stock(WORK, stock));
                case "by-hand" -> race.enter("Stock, piping COPY by hand", arena.stock(WORK, stock + " step=copy"));
                case "pipes" ->
                    race.enter("psql to psql, in binary, for each part", arena.unprocessed(WORK, tools::pipes));
                case "database" -> race.enter("The database alone, within one", arena.databaseAlone(WORK));
                default -> {
                    // These copy only to a table of the same name.
                    if (two) {
                        enterTool(race, peer, arena, tools);
                    }
                }
            }
        }
        race.run(options);
    }

    private static void enterTool(Race race, String tool, Arena arena, CopyTools tools) {
        long bytes = Objects.requireNonNull(new JdbcTemplate(tools.from().dataSource())
                .queryForObject("select pg_table_size('target')", Long.class));
        race.enter(
                tool,
                arena.unprocessed(
                        WORK,
                        switch (tool) {
                            case "pg_dump" -> tools::dump;
                            case "pgcopydb" -> () -> tools.pgcopydb(bytes);
                            case "pgloader" -> tools::pgloader;
                            default -> throw new IllegalArgumentException("There is no peer " + tool);
                        }));
    }
}
