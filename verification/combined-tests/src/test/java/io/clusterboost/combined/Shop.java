package io.clusterboost.combined;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.readers.Readers;
import io.clusterboost.scheduler.Fire;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** An application with every module, JPA and a second data source. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableScheduling
class Shop {

    record Item(long id) {}

    @Bean(defaultCandidate = false)
    @ConfigurationProperties("archive")
    HikariDataSource archive() {
        return new HikariDataSource();
    }

    @Bean
    Job archiving(
            JobRepository repository,
            ParallelSteps steps,
            Readers read,
            Writers write,
            @Qualifier("archive") DataSource archive) {
        return new JobBuilder("archiving", repository)
                .start(steps.named("copy")
                        .read(read.table("item", Item.class))
                        .write(write.using(archive).table("item", Item.class))
                        .build())
                .build();
    }

    @Component
    static class Ticker {

        final AtomicInteger ticks = new AtomicInteger();

        @Scheduled(fixedRate = 500)
        void tick() {
            Fire.current();
            ticks.incrementAndGet();
        }
    }

    @Component
    static class Echo implements ClusterTask<String, String> {

        @Override
        public String run(String text) {
            return text;
        }
    }
}
