package io.clusterboost.examples.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.kafka.test.EmbeddedKafkaKraftBroker;
import tools.jackson.databind.json.JsonMapper;

/** Both jobs, against a real HTTP server and an embedded broker. */
class EventsIT {

    private static final int PAYMENTS = 600;
    private static final Queue<String> asked = new ConcurrentLinkedQueue<>();

    @AutoClose
    private static final TestDatabase database = TestDatabase.postgres();

    @AutoClose("destroy")
    private static final EmbeddedKafkaKraftBroker broker = new EmbeddedKafkaKraftBroker(1, 3, "bookings");

    private static final JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());

    @BeforeAll
    static void runBothJobs() throws Exception {
        broker.afterPropertiesSet();
        HttpServer risk = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
        risk.createContext("/", EventsIT::answer);
        risk.start();
        try (ConfigurableApplicationContext context = new SpringApplicationBuilder(Events.class)
                .properties(database.springProperties())
                .properties(
                        "spring.batch.job.enabled=false",
                        "spring.kafka.bootstrap-servers=" + broker.getBrokersAsString())
                .run("--risk.url=http://127.0.0.1:" + risk.getAddress().getPort())) {
            database.execute(
                    "insert into merchant select n, 'C' || n from generate_series(1, 9) n",
                    // One payment has no merchant, and one an amount that cannot be booked.
                    "insert into payment select n, n % 20, case n when 7 then 0 else 1 + n % 9 end, n - 1"
                            + " from generate_series(1, " + PAYMENTS + ") n");
            for (String job : List.of("enrich", "announce")) {
                JobExecution execution =
                        context.getBean(JobOperator.class).start(context.getBean(job, Job.class), new JobParameters());
                assertThat(execution.getAllFailureExceptions()).isEmpty();
            }
        } finally {
            risk.stop(0);
        }
    }

    private static void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            asked.add(exchange.getRequestHeaders().getFirst("Idempotency-Key"));
            long id = JsonMapper.shared()
                    .readTree(exchange.getRequestBody().readAllBytes())
                    .at("/payment/id")
                    .asLong();
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, 1);
            exchange.getResponseBody().write(Long.toString(id % 10).getBytes(UTF_8));
        }
    }

    @Test
    void eachPaymentWithAMerchantIsScoredByOneCall() {
        assertThat(jdbc.queryForList("select id, country, risk from scored order by id"))
                .isEqualTo(jdbc.queryForList("select p.id, country, cast(p.id % 10 as int) risk"
                        + " from payment p join merchant m on m.id = p.merchant order by 1"));
        assertThat(asked).hasSize(PAYMENTS - 1).doesNotHaveDuplicates();
    }

    @Test
    void kafkaHasEachBookingWithAKeyOfItsOwnAndInTheOrderOfItsAccount() {
        List<Scored> booked = jdbc.query("select * from booking order by id", new DataClassRowMapper<>(Scored.class));
        List<ConsumerRecord<String, String>> records = new ArrayList<>();
        try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", broker.getBrokersAsString(), "auto.offset.reset", "earliest"),
                new StringDeserializer(),
                new StringDeserializer())) {
            List<TopicPartition> all = IntStream.range(0, 3)
                    .mapToObj(n -> new TopicPartition("bookings", n))
                    .toList();
            consumer.assign(all);
            long stored = consumer.endOffsets(all).values().stream()
                    .mapToLong(end -> end)
                    .sum();
            while (records.size() < stored) {
                consumer.poll(Duration.ofSeconds(1)).forEach(records::add);
            }
        }

        assertThat(booked).hasSize(PAYMENTS - 2);
        assertThat(records.stream()
                        .map(record -> JsonMapper.shared().readValue(record.value(), Scored.class))
                        .collect(Collectors.groupingBy(Scored::account)))
                .isEqualTo(booked.stream().collect(Collectors.groupingBy(Scored::account)));
        assertThat(records)
                .extracting(record ->
                        new String(record.headers().lastHeader("event-id").value(), UTF_8))
                .doesNotHaveDuplicates();
    }
}
