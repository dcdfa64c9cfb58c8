package io.clusterboost.examples.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RetriableException;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.kafka.core.KafkaTemplate;

/** Books each scored payment, and tells Kafka of it once that has committed. */
@Configuration(proxyBeanMethods = false)
class Announcement {

    @Bean
    @SuppressWarnings("FutureReturnValueIgnored") // The step waits for it.
    Step book(ParallelSteps steps, Readers read, Writers write, KafkaTemplate<String, Scored> kafka) {
        return steps.named("book")
                .read(read.table("scored", Scored.class))
                .write(write.table("booking", Scored.class))
                .thenSend((scored, key) -> kafka.send(recordOf(scored, key)))
                .inOrderOf(Scored::account)
                .maxCalls(500)
                .retryPolicy(
                        RetryPolicy.builder().includes(RetriableException.class).build())
                .rejectLimit(100)
                .build();
    }

    static ProducerRecord<String, Scored> recordOf(Scored scored, String key) {
        ProducerRecord<String, Scored> record = new ProducerRecord<>("bookings", "" + scored.account(), scored);
        record.headers().add("event-id", key.getBytes(UTF_8));
        return record;
    }

    @Bean
    Job announce(JobRepository repository, Step book) {
        return new JobBuilder("announce", repository).start(book).build();
    }
}
