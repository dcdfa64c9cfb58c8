package io.clusterboost.examples.load;

import io.clusterboost.examples.load.demo.Demo;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.steps.Rejects;
import io.clusterboost.writers.Writers;
import java.nio.file.Path;
import javax.sql.DataSource;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** Runs one command, and exits 0 if it succeeded, 1 if it failed and 2 if it was not understood. */
@SpringBootApplication(proxyBeanMethods = false)
public final class ClusterLoad {

    private ClusterLoad() {}

    public static void main(String[] arguments) {
        if (Command.asksForHelp(arguments)) {
            System.out.println(Command.USAGE);
            return;
        }
        try {
            Command command = Command.parse(arguments);
            switch (command.verb()) {
                case NODE -> serve(arguments);
                case DEMO -> System.exit(Demo.run("true".equals(command.values().get("keep"))) ? 0 : 1);
                case CSV, JSONL, COPY, EXPORT -> load(command, arguments);
            }
        } catch (Command.UsageException wrong) {
            System.err.println(wrong.getMessage() + System.lineSeparator() + Command.USAGE);
            System.exit(2);
        } catch (Exception failure) {
            System.err.println("cluster-load: " + Failures.describe(failure));
            System.exit(1);
        }
    }

    private static SpringApplication application() {
        // Spring Boot would warm up the dashboard's JSON and web classes, which a load never uses.
        System.setProperty("spring.backgroundpreinitializer.ignore", "true");
        SpringApplication application = new SpringApplication(ClusterLoad.class);
        // Spring Boot would fall back on an empty H2 in memory, since the demo puts H2 in this jar.
        application.addInitializers(context -> {
            if (!context.getEnvironment()
                    .getProperty("spring.datasource.url", "")
                    .matches("(?s)jdbc:(postgresql|mysql|mariadb|h2):.+")) {
                throw new Command.UsageException("Name the database with --spring.datasource.url=jdbc:postgresql:...,"
                        + " jdbc:mysql:..., jdbc:mariadb:... or jdbc:h2:...");
            }
        });
        return application;
    }

    private static void serve(String[] arguments) {
        SpringApplication node = application();
        node.setKeepAlive(true);
        node.run(arguments);
        LogFactory.getLog(ClusterLoad.class).info("Serving until stopped");
    }

    private static void load(Command command, String[] arguments) throws JobExecutionException, InterruptedException {
        try (ConfigurableApplicationContext context = application().run(arguments)) {
            Job job = context.getBean(command.jobName(), Job.class);
            DataSource database = context.getBean(DataSource.class);
            SourceDatabase source = context.getBean(SourceDatabase.class);
            JobParameters parameters = source.namedIn(command.parameters(
                    name -> Table.named(database, name, BadDataException::new).quotedName(),
                    name -> Table.named(source.dataSource(), name, BadDataException::new)
                            .quotedName()));
            String rejectFile = command.values().get(Command.REJECT_FILE);
            if (rejectFile != null) {
                // A completed load cannot be run again for its rejects.
                context.getBean(Writers.class).csv(rejectFile).columns("any").prepare("check");
            }
            JobExecution execution = new Launch(context, job, parameters).runToItsEnd();
            if (execution.getStatus() != BatchStatus.COMPLETED) {
                throw Failures.of(execution);
            }
            for (StepExecution step : execution.getStepExecutions()) {
                if (step.getExitStatus().getExitCode().equals(Rejects.EXIT_CODE)) {
                    String file = rejectFile != null
                            ? rejectFile
                            : Path.of("rejects-" + execution.getId() + ".csv")
                                    .toAbsolutePath()
                                    .toString();
                    context.getBean(Rejects.class).export(step, file);
                    System.out.println("The rows that were set aside are in " + file);
                }
            }
        }
    }
}
