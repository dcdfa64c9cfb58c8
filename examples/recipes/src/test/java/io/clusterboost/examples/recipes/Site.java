package io.clusterboost.examples.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import org.springframework.util.DigestUtils;

/** A PostgreSQL database and a folder with the sample in them, and what each job has made of it. */
final class Site {

    private static final Map<String, List<String>> OUTPUT = Map.of(
            "billing", List.of("account", "(select account_id, issued, total from invoice)", "billing_run"),
            "ledger", List.of("statement", "statement_line"),
            "partner", List.of("payment"),
            "fix", List.of("customer"));

    /** No truncate, which a frozen reader would hold up. */
    private static final Map<String, List<String>> UNDO = Map.of(
            "billing",
            List.of("delete from invoice", "delete from billing_run", "update account set balance = 0, version = 0"),
            "ledger",
            List.of("delete from statement", "delete from statement_line"),
            "partner",
            List.of("delete from payment"),
            "fix",
            List.of("update customer set points = mod(id, 500), version = 0,"
                    + " email = case mod(id, 10) when 0 then 'USER' else 'user' end || id || '@example.com'"));

    final TestDatabase database;
    final JdbcTemplate jdbc;
    final Sample sample;

    /** Leaves the database as it is. */
    Site(TestDatabase database, Path folder) throws IOException {
        this.database = database;
        this.jdbc = new JdbcTemplate(database.dataSource());
        this.sample = new Sample(jdbc, Files.createDirectories(folder));
    }

    Site(TestDatabase database, Path folder, int accounts) throws IOException {
        this(database, folder);
        new ResourceDatabasePopulator(
                        new ClassPathResource("schema.sql"),
                        new ClassPathResource("org/springframework/batch/core/schema-postgresql.sql"))
                .execute(database.dataSource());
        sample.load(accounts);
        jdbc.execute("vacuum analyze");
    }

    /** The application in this JVM, as one node that nothing disturbs. */
    ConfigurableApplicationContext start(List<Class<?>> beans, String... properties) {
        Map<String, String> settings = new HashMap<>();
        Stream.of(
                        new String[] {
                            "cluster.enabled=false",
                            "spring.batch.jdbc.initialize-schema=never",
                            "logging.level.io.clusterboost=warn"
                        },
                        database.springProperties(),
                        properties)
                .flatMap(Stream::of)
                .forEach(property -> settings.put(property.split("=", 2)[0], "--" + property));
        return new SpringApplicationBuilder(Recipes.class)
                .sources(beans.toArray(Class<?>[]::new))
                .run(settings.values().toArray(String[]::new));
    }

    /** @param bean the job's bean, which is the recipe itself or its stock equivalent */
    void run(ConfigurableApplicationContext context, String job, String bean, String run) throws JobExecutionException {
        JobExecution execution =
                context.getBean(JobOperator.class).start(context.getBean(bean, Job.class), sample.parameters(job, run));
        assertThat(execution.getAllFailureExceptions()).isEmpty();
        assertThat(execution.getStatus()).isEqualTo(BatchStatus.COMPLETED);
    }

    Map<String, String> undisturbedOutcomes() throws IOException, JobExecutionException {
        Map<String, String> outcomes = new HashMap<>();
        try (ConfigurableApplicationContext context = start(List.of())) {
            for (String job : Sample.JOBS) {
                run(context, job, job, "calm");
                outcomes.put(job, outcome(job));
            }
        }
        return outcomes;
    }

    /** For a node's console. */
    String startCommand(String job, String run) {
        return sample.parameters(job, run).parameters().stream()
                .map(parameter -> " " + parameter.name() + "=" + parameter.value())
                .collect(Collectors.joining("", "start " + job, ""));
    }

    /** The size and a digest of all that the job writes. The tables have no key that would stop a doubled row. */
    String outcome(String job) throws IOException {
        if (job.equals("export")) {
            byte[] content = Files.readAllBytes(sample.exportFile());
            return content.length + ":" + DigestUtils.md5DigestAsHex(content);
        }
        return OUTPUT.get(job).stream()
                .map(table -> jdbc.queryForObject(
                        "select count(*) || ':' || coalesce(sum(hashtextextended(cast(t as text), 0)), 0) from " + table
                                + " t",
                        String.class))
                .collect(Collectors.joining(" "));
    }

    void undo(String job) throws IOException {
        if (job.equals("export")) {
            Files.deleteIfExists(sample.exportFile());
        } else {
            UNDO.get(job).forEach(jdbc::execute);
        }
    }

    /** Leaves the job's tables as if they were new, so that no run of a benchmark pays for the one before. */
    void compact(String job) {
        for (String table : OUTPUT.getOrDefault(job, List.of())) {
            String name = table.replaceAll(".* from |\\)", "");
            jdbc.execute("vacuum full " + name);
            jdbc.execute("vacuum analyze " + name);
        }
        jdbc.execute("checkpoint");
    }

    /** The status and exit message of each execution of a run, oldest first. */
    List<String> executions(String job, String run) {
        return jdbc.queryForList("""
                select status || ' ' || coalesce(exit_message, '') from batch_job_execution
                join batch_job_instance using (job_instance_id) join batch_job_execution_params using (job_execution_id)
                where job_name = ? and parameter_name = 'run' and parameter_value = ? order by job_execution_id""", String.class, job, run);
    }

    boolean hasCompleted(String job, String run) {
        return executions(job, run).stream().anyMatch(execution -> execution.startsWith("COMPLETED"));
    }

    /** What all runs of the job have committed, as far as their step executions know. */
    long rowsRead(String job) {
        return jdbc.queryForObject("""
                select coalesce(sum(read_count), 0) from batch_step_execution
                join batch_job_execution using (job_execution_id) join batch_job_instance using (job_instance_id)
                where job_name = ?""", Long.class, job);
    }
}
