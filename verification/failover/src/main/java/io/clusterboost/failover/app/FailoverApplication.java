package io.clusterboost.failover.app;

import com.zaxxer.hikari.HikariDataSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.context.annotation.Bean;

/** A node whose source, target and job repository are three databases. */
@SpringBootApplication(proxyBeanMethods = false)
public class FailoverApplication {

    public static void main(String[] arguments) {
        SpringApplication.run(FailoverApplication.class, arguments);
    }

    @Bean(defaultCandidate = false)
    @ConfigurationProperties("failover.source")
    HikariDataSource source() {
        return new HikariDataSource();
    }

    @Bean(defaultCandidate = false)
    @ConfigurationProperties("failover.target")
    HikariDataSource target() {
        return new HikariDataSource();
    }
}
