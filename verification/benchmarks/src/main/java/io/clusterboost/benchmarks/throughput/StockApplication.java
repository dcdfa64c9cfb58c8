package io.clusterboost.benchmarks.throughput;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.benchmarks.input.Payment;
import io.clusterboost.benchmarks.input.Rows;
import io.clusterboost.benchmarks.input.Shape;
import io.clusterboost.harness.Contender;
import io.clusterboost.harness.Options;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import javax.sql.DataSource;
import org.springframework.batch.core.configuration.annotation.EnableBatchProcessing;
import org.springframework.batch.core.configuration.annotation.EnableJdbcJobRepository;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.jdbc.support.JdbcUtils;

/** Spring Batch alone: a JDBC job repository, no auto-configuration, no observations, and a tuned driver. */
@Configuration(proxyBeanMethods = false)
@EnableBatchProcessing
@EnableJdbcJobRepository
class StockApplication {

    private static final String DRIVER = "driver.";

    @Bean
    HikariDataSource dataSource(Environment environment) {
        HikariDataSource pool = new HikariDataSource();
        pool.setMaximumPoolSize(40);
        pool.setMinimumIdle(0);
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
            Origins origins = new Origins(context.getBean(DataSource.class));
            Contender.serve(options -> {
                tuneDriver(context.getBean(HikariDataSource.class), options);
                Shape shape = Rows.of(options).shape();
                return shape == Shape.PAYMENTS
                        ? new StockJob<>(context, options, origins.of(options), Payment.class, StockMapping.payments())
                                .prepare()
                        : new StockJob<>(
                                        context,
                                        options,
                                        origins.of(options),
                                        Object[].class,
                                        StockMapping.arrays(shape))
                                .prepare();
            });
        }
    }

    /** Hands the driver each option that begins with {@code driver.}, and opens the connections before the clock starts. */
    private static void tuneDriver(HikariDataSource pool, Options options) throws SQLException {
        Properties tuning = new Properties();
        options.values().forEach((name, value) -> {
            if (name.startsWith(DRIVER)) {
                tuning.setProperty(name.substring(DRIVER.length()), value);
            }
        });
        // Another shape gets other sessions, since statements that were prepared on the last tables would fail.
        tuning.setProperty("ApplicationName", options.text("shape", ""));
        DriverManagerDataSource driver = (DriverManagerDataSource) pool.getDataSource();
        if (!tuning.equals(driver.getConnectionProperties())) {
            driver.setConnectionProperties(tuning);
            pool.getHikariPoolMXBean().softEvictConnections();
        }
        List<Connection> opened = new ArrayList<>();
        while (opened.size() <= 2 * options.number("parts", 1)) {
            opened.add(pool.getConnection());
        }
        opened.forEach(JdbcUtils::closeConnection);
    }
}
