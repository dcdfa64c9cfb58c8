package io.clusterboost.examples.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.test.internal.http.S3Server;
import java.net.URI;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** The packaged jar on files in a bucket. */
@Tag("servers")
class BucketLoadIT {

    private static final int ROWS = 100_000;

    private static final S3Server SERVER = S3Server.shared();

    @AutoClose
    private static final S3Client CLIENT = S3Client.builder()
            .endpointOverride(URI.create(SERVER.endpoint()))
            .region(Region.of(S3Server.REGION))
            .credentialsProvider(() -> AwsBasicCredentials.create(S3Server.ACCESS_KEY, S3Server.SECRET_KEY))
            .build();

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    @AutoClose
    private final Nodes nodes = Nodes.of(Application.of(ClusterLoadIT.JAR)
            .withDatabase(database)
            .withJvmOptions("-D" + S3Server.NO_METADATA + "=true")
            .withArguments(SERVER.arguments().toArray(String[]::new)));

    private final JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());

    @BeforeAll
    static void createTheBucket() {
        CLIENT.createBucket(request -> request.bucket("shop"));
    }

    @Test
    void loadsAPatternAndPutsItsRejectsInTheBucket() {
        database.execute("create table rates(id int primary key, cents int)");
        put("in/a.csv", "id,cents\n1,10\n2,many\n");
        put("in/b.csv", "cents,id\n30,3\n");

        Node load = nodes.start(
                "csv", "file=s3://shop/in/*.csv", "table=rates", "rejectLimit=1", "rejectFile=s3://shop/bad.csv");

        assertThat(load.awaitExit()).as(load::output).isZero();
        assertThat(load.output()).doesNotContain(S3Server.SECRET_KEY);
        assertThat(jdbc.queryForList("select cents from rates", Integer.class)).containsExactlyInAnyOrder(10, 30);
        assertThat(CLIENT.getObjectAsBytes(request -> request.bucket("shop").key("bad.csv"))
                        .asUtf8String())
                .contains("a.csv, line 3", "many");
    }

    /** A trigger holds the workers in the midst of their partitions until the manager has been killed. */
    @Test
    void anotherNodeFinishesALoadWhoseManagerIsKilled() {
        database.execute("create table numbers(id int)", "create table gate(open boolean)", """
                create function pass() returns trigger language plpgsql as $$ begin
                  while not exists (select from gate) loop perform pg_sleep(0.05); end loop;
                  return new;
                end $$""", """
                create trigger held before insert on numbers for each row when (new.id % 10000 = 0)
                execute function pass()""");
        put(
                "numbers.jsonl",
                IntStream.rangeClosed(1, ROWS)
                        .mapToObj("{\"id\":%d}\n"::formatted)
                        .collect(Collectors.joining()));
        Application application = Application.of(ClusterLoad.class)
                .withDatabase(database)
                .withJvmOptions("-D" + S3Server.NO_METADATA + "=true")
                .withArguments(SERVER.arguments().toArray(String[]::new));
        nodes.start(application.withArguments("node"));
        Node load = nodes.start(application.withArguments(
                "jsonl", "file=s3://shop/numbers.jsonl", "table=numbers", "--cluster.expected-nodes=2"));
        awaitAny("numbers");

        load.kill();
        database.execute("insert into gate values (true)");

        awaitAny("batch_job_execution where status = 'COMPLETED' and job_execution_id > 1");
        assertThat(jdbc.queryForList("select id from numbers order by id", Integer.class))
                .isEqualTo(IntStream.rangeClosed(1, ROWS).boxed().toList());
    }

    private void awaitAny(String rows) {
        await().atMost(Duration.ofMinutes(2))
                .until(() -> jdbc.queryForObject("select count(*) from " + rows, Long.class) > 0);
    }

    private void put(String key, String text) {
        CLIENT.putObject(request -> request.bucket("shop").key(key), RequestBody.fromString(text));
    }
}
