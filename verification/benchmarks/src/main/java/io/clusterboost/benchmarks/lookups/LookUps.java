package io.clusterboost.benchmarks.lookups;

import io.clusterboost.benchmarks.Jobs;
import io.clusterboost.harness.Contender;
import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import io.clusterboost.harness.Servers;
import io.clusterboost.harness.Stopwatch;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.TcpProxy;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.Assert;
import org.springframework.util.function.ThrowingConsumer;

/** Copies payments with their merchants' fees in three ways, each in the same parallel step. A plain copy is the ceiling. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
class LookUps {

    record Payment(long id, long merchant, BigDecimal amount) {

        Enriched with(Merchant seller) {
            return new Enriched(id, amount, seller.name(), seller.fee());
        }
    }

    record Merchant(String name, BigDecimal fee) {}

    record Enriched(long id, BigDecimal amount, String name, BigDecimal fee) {}

    private static final String JOIN =
            "select p.id, amount, name, fee from payment p join merchant m on m.id = p.merchant";
    private static final String DIGEST = "select sum(hashtextextended(cast(t as text), 0)) from (%s) t";

    static void race(Options options) throws IOException {
        int rows = options.number("rows", 300_000);
        int merchants = options.number("merchants", 10_000);
        try (DatabaseServer server = Servers.roomyPostgres().start();
                TestDatabase database = server.createDatabase();
                TcpProxy distant = TcpProxy.to(server.address(), server.port())) {
            database.execute(
                    "create table merchant (id bigint primary key, name text, fee numeric(4, 2))",
                    "insert into merchant select n, 'Merchant ' || n, n % 300 / 100.0 from generate_series(1, "
                            + merchants + ") n",
                    "create table payment (id bigint primary key, merchant bigint, amount numeric(12, 2))",
                    "insert into payment select n, 1 + abs(hashint4(n) %% %d), n / 100.0 from generate_series(1, %d) n"
                            .formatted(merchants, rows),
                    "create table enriched as " + JOIN + " limit 0",
                    "create table joined as " + JOIN,
                    "alter table joined add primary key (id)",
                    "vacuum analyze");
            int roundTrip = options.number("round-trip", 0);
            distant.delay(Duration.ofMillis(roundTrip).dividedBy(2));
            race(
                    new Race("Payments joined to %d merchants, %d ms away".formatted(merchants, roundTrip), rows),
                    roundTrip == 0 ? database : database.through(distant.port()),
                    options);
        }
    }

    private static void race(Race race, TestDatabase database, Options options) {
        try (ConfigurableApplicationContext context = new SpringApplicationBuilder(LookUps.class)
                .bannerMode(Banner.Mode.OFF)
                .properties(database.springProperties())
                .properties(
                        "cluster.enabled=false",
                        "spring.batch.jdbc.initialize-schema=always",
                        "logging.level.root=warn")
                .run()) {
            ways(context).forEach((name, way) -> race.enter(name, () -> time(context, way)));
            race.run(options);
        }
    }

    private static Map<String, ParallelSteps.Reading<?, Enriched>> ways(ConfigurableApplicationContext context) {
        ParallelSteps.Named step = context.getBean(ParallelSteps.class).named("enrich");
        Readers read = context.getBean(Readers.class);
        JdbcTemplate jdbc = new JdbcTemplate(context.getBean(DataSource.class));
        ParallelSteps.Reading<Payment, Payment> payments = step.read(read.table("payment", Payment.class));
        Map<String, ParallelSteps.Reading<?, Enriched>> ways = new LinkedHashMap<>();
        ways.put("lookUp", payments.lookUp(Payment::merchant, read.table("merchant", Merchant.class), Payment::with));
        ways.put(
                "a join in the source's SQL",
                step.read(read.query(JOIN, Enriched.class).key("id")));
        ways.put("a copy of rows that are joined already", step.read(read.table("joined", Enriched.class)));
        ways.put(
                "a query per row",
                payments.process(payment -> payment.with(jdbc.queryForObject(
                        "select name, fee from merchant where id = ?",
                        (row, number) -> new Merchant(row.getString(1), row.getBigDecimal(2)),
                        payment.merchant()))));
        return ways;
    }

    private static Duration time(ConfigurableApplicationContext context, ParallelSteps.Reading<?, Enriched> way) {
        JdbcTemplate jdbc = new JdbcTemplate(context.getBean(DataSource.class));
        jdbc.execute("truncate enriched");
        Job job = new JobBuilder("enrich", context.getBean(JobRepository.class))
                .start(way.write(context.getBean(Writers.class).table("enriched", Enriched.class))
                        .build())
                .build();
        Contender.Timed launch = Jobs.launch(context.getBean(JobOperator.class), job);
        Duration time =
                Stopwatch.time(() -> ThrowingConsumer.of(Contender.Timed::run).accept(launch));
        Assert.state(
                jdbc.queryForList(DIGEST.formatted("table enriched")).equals(jdbc.queryForList(DIGEST.formatted(JOIN))),
                "The result differs from the database's own join");
        return time;
    }
}
