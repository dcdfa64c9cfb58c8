package io.clusterboost.ignite;

import com.zaxxer.hikari.HikariDataSource;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Gives a node process a data source where it was started with a URL. */
class NodePool {

    @Bean
    @ConditionalOnProperty("spring.datasource.url")
    @ConfigurationProperties("spring.datasource")
    HikariDataSource dataSource(Environment environment) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(environment.getRequiredProperty("spring.datasource.url"));
        pool.setMaximumPoolSize(1);
        return pool;
    }
}
