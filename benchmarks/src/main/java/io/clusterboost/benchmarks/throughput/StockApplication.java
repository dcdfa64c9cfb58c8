package io.clusterboost.benchmarks.throughput;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.benchmarks.Contender;
import io.clusterboost.benchmarks.Options;
import java.nio.file.Path;
import java.util.Properties;
import javax.sql.DataSource;
import org.springframework.batch.core.configuration.annotation.EnableBatchProcessing;
import org.springframework.batch.core.configuration.annotation.EnableJdbcJobRepository;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;

/** Spring Batch alone: a JDBC job repository, no auto-configuration, no observations, and a tuned driver. */
@Configuration(proxyBeanMethods = false)
@EnableBatchProcessing
@EnableJdbcJobRepository
class StockApplication {

    @Bean
    HikariDataSource dataSource(Environment environment) {
        HikariDataSource pool = new HikariDataSource();
        pool.setDataSource(new DriverManagerDataSource(
                environment.getRequiredProperty("spring.datasource.url"),
                environment.getRequiredProperty("spring.datasource.username"),
                environment.getRequiredProperty("spring.datasource.password")));
        return pool;
    }

    @Bean
    JdbcTransactionManager transactionManager(DataSource dataSource) {
        return new JdbcTransactionManager(dataSource);
    }

    public static void main(String[] arguments) {
        try (ConfigurableApplicationContext context = SpringApplication.run(StockApplication.class, arguments)) {
            Contender.serve(options -> {
                tuneDriver(context.getBean(HikariDataSource.class), options);
                StockJob job = new StockJob(
                        context.getBean(JobRepository.class),
                        context.getBean(JdbcTransactionManager.class),
                        new StockParts(context.getBean(DataSource.class)),
                        Path.of(context.getEnvironment().getRequiredProperty("folder")));
                return Jobs.launch(context.getBean(JobOperator.class), job.tunedBy(options));
            });
        }
    }

    /** Sets how many rows the driver puts in one INSERT, and whether it reads in binary from the first query on. */
    private static void tuneDriver(HikariDataSource pool, Options options) {
        Properties tuning = new Properties();
        tuning.setProperty("reWriteBatchedInserts", "true");
        tuning.setProperty("reWriteBatchedInsertsSize", options.text("merged", "0"));
        tuning.setProperty("prepareThreshold", options.text("binary", "").equals("true") ? "-1" : "5");
        DriverManagerDataSource driver = (DriverManagerDataSource) pool.getDataSource();
        if (!tuning.equals(driver.getConnectionProperties())) {
            driver.setConnectionProperties(tuning);
            pool.getHikariPoolMXBean().softEvictConnections();
        }
    }
}
