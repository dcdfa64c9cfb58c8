package io.clusterboost.examples.recipes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.sql.DataSource;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.Assert;
import org.springframework.util.FileSystemUtils;

/** On its embedded database it runs five of the jobs on made-up data. On any other it is an ordinary batch application. */
@SpringBootApplication(proxyBeanMethods = false)
public final class Recipes {

    private Recipes() {}

    public static void main(String[] arguments) throws IOException, JobExecutionException {
        ConfigurableApplicationContext context = SpringApplication.run(Recipes.class, arguments);
        if (!context.getEnvironment().containsProperty("spring.datasource.url")) {
            try (context) {
                runAll(context);
            }
        }
    }

    private static void runAll(ConfigurableApplicationContext context) throws IOException, JobExecutionException {
        Path folder = Files.createTempDirectory("recipes");
        try {
            Sample sample = new Sample(new JdbcTemplate(context.getBean(DataSource.class)), folder);
            sample.load(1000);
            for (String name : Sample.JOBS) {
                JobExecution execution = context.getBean(JobOperator.class)
                        .start(context.getBean(name, Job.class), sample.parameters(name, "sample"));
                Assert.state(execution.getStatus() == BatchStatus.COMPLETED, () -> "The job " + name + " failed");
            }
        } finally {
            FileSystemUtils.deleteRecursively(folder);
        }
    }
}
