package io.clusterboost.combined;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;

@ExtendWith(OutputCaptureExtension.class)
class SetupMistakesIT {

    @EnableAutoConfiguration(
            excludeName = "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration")
    static class OneJob {

        @Bean
        Job nightly(JobRepository repository) {
            return new JobBuilder("nightly", repository)
                    .start(new StepBuilder("rest", repository)
                            .tasklet((step, context) -> RepeatStatus.FINISHED)
                            .build())
                    .build();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cluster.enabled=true                                 | would launch the job 'nightly' on every node | spring.batch.job.enabled=false
            spring.batch.jdbc.initialize-schema=never            | Spring Batch's tables are missing            | initialize-schema=always
            spring.datasource.hikari.maximum-pool-size=1         | pool of 1 is too small                       | Raise the pool's maximum size
            spring.autoconfigure.exclude=org.springframework.boot.batch.jdbc.autoconfigure.BatchJdbcAutoConfiguration | keeps no history | Configure a data source
            """)
    void endsInOneMessageThatSaysWhatToDo(String mistake, String problem, String remedy, CapturedOutput output) {
        assertThat(reportOf(output, mistake)).contains(problem, remedy);
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mariadb"})
    void aDatabaseThatDoesNotAnswer(String driver, CapturedOutput output) throws IOException {
        // Bound but not listening, so the port is ours and refuses every connection.
        try (Socket closed = new Socket()) {
            closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String address = "127.0.0.1:" + closed.getLocalPort();

            assertThat(reportOf(
                            output,
                            "spring.datasource.url=jdbc:" + driver + "://" + address + "/shop",
                            "spring.datasource.password=hidden-word"))
                    .contains("cannot connect to its database", "" + closed.getLocalPort(), "spring.datasource.url")
                    .doesNotContain("hidden-word");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            all on sequence batch_step_execution_seq | may not use the sequence BATCH_STEP_EXECUTION_SEQ
            update on batch_job_execution_context    | may not read and write BATCH_JOB_EXECUTION_CONTEXT
            """)
    void aMissingRightOnPostgres(String right, String problem, CapturedOutput output) {
        try (TestDatabase owner = TestDatabase.postgres()) {
            TestDatabase user = owner.createUser();
            owner.execute(
                    Scripts.ofSpringBatch("postgresql"),
                    "grant all on all tables in schema public to public",
                    "grant all on all sequences in schema public to public",
                    "revoke " + right + " from public");

            assertThat(reportOf(output, user.springProperties())).contains(problem, "Database rights");
        }
    }

    @Test
    @Tag("servers")
    void aMissingRightToASequenceOnMariaDb(CapturedOutput output) {
        try (TestDatabase owner = TestDatabase.mariadb()) {
            TestDatabase user = owner.createUser();
            owner.execute(Scripts.ofSpringBatch("mariadb").strip().split(";"));
            owner.execute("grant select, update on " + owner.name() + ".* to " + user.username());

            assertThat(reportOf(output, user.springProperties())).contains("use the sequence BATCH_JOB_INSTANCE_SEQ");
        }
    }

    /** The cluster's own ports are tried in cluster-boost-ignite. */
    @Test
    void aWebPortInUse(CapturedOutput output) throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            assertThat(reportOf(
                            output,
                            "spring.main.web-application-type=servlet",
                            "server.address=127.0.0.1",
                            "server.port=" + taken.getLocalPort(),
                            "spring.batch.job.enabled=false",
                            "cluster.enabled=true",
                            "leader.enabled=true"))
                    .contains("Port " + taken.getLocalPort() + " was already in use");
        }
    }

    private static String reportOf(CapturedOutput output, String... properties) {
        SpringApplicationBuilder application = new SpringApplicationBuilder(OneJob.class)
                .web(WebApplicationType.NONE)
                .properties(
                        "cluster.enabled=false", "leader.enabled=false", "spring.data.jpa.repositories.enabled=false");
        String[] arguments = Stream.of(properties).map("--"::concat).toArray(String[]::new);

        assertThatThrownBy(() -> application.run(arguments).close());

        assertThat(output).containsOnlyOnce("APPLICATION FAILED TO START").doesNotContain("\tat ");
        return output.getAll().substring(output.getAll().indexOf("APPLICATION FAILED TO START"));
    }
}
