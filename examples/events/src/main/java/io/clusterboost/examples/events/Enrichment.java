package io.clusterboost.examples.events;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.math.BigDecimal;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.client.RestClient;

/** Gives each payment its merchant's country from a table, and its risk from a service. */
@Configuration(proxyBeanMethods = false)
class Enrichment {

    record Payment(long id, long account, long merchant, BigDecimal amount) {}

    record Merchant(String country) {}

    record Located(Payment payment, Merchant merchant) {

        Scored with(int risk) {
            return new Scored(payment.id(), payment.account(), payment.amount(), merchant.country(), risk);
        }
    }

    @Bean
    RestClient risk(RestClient.Builder clients, @Value("${risk.url}") String url) {
        return clients.baseUrl(url).build();
    }

    @Bean
    Step score(ParallelSteps steps, Readers read, Writers write, RestClient risk) {
        return steps.named("score")
                .read(read.table("payment", Payment.class))
                .lookUp(Payment::merchant, read.table("merchant", Merchant.class), Located::new)
                .call((located, key) -> located.with(risk.post()
                        .header("Idempotency-Key", key)
                        .body(located)
                        .retrieve()
                        .requiredBody(Integer.class)))
                .write(write.table("scored", Scored.class))
                .rejectLimit(100)
                .build();
    }

    @Bean
    Job enrich(JobRepository repository, Step score) {
        return new JobBuilder("enrich", repository).start(score).build();
    }
}
