package io.clusterboost.examples.recipes;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import javax.sql.DataSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Keeps a copy of the products of another database, which {@code shop.jdbc-url} names. */
@Configuration(value = "syncRecipe", proxyBeanMethods = false)
@ConditionalOnProperty("shop.jdbc-url")
class Sync {

    record Product(long id, String name) {}

    record Tombstone(long id) {}

    @Bean(defaultCandidate = false)
    @ConfigurationProperties("shop")
    HikariDataSource shop() {
        return new HikariDataSource();
    }

    @Bean
    Job sync(
            JobRepository repository,
            ParallelSteps steps,
            Readers read,
            Writers write,
            @Qualifier("shop") DataSource shop) {
        Readers fromShop = read.using(shop);
        Step changed = steps.named("changed")
                .read(fromShop.table("product", Product.class).changedSinceLastRun("changed_at"))
                .write(write.table("product", Product.class).upsert())
                .build();
        Step deleted = steps.named("deleted")
                .read(fromShop.table("product_tombstone", Tombstone.class).changedSinceLastRun("deleted_at"))
                .write(write.table("product", Tombstone.class).delete())
                .build();
        return new JobBuilder("sync", repository).start(changed).next(deleted).build();
    }
}
