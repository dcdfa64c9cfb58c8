package io.clusterboost.steps;

import io.clusterboost.readers.Readers;
import io.clusterboost.writers.Writers;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.springframework.batch.core.step.Step;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.web.client.HttpServerErrorException;
import org.springframework.web.client.ResourceAccessException;
import org.springframework.web.client.RestClient;

/** The examples in docs/guide/calls.md, for the compiler to check. */
record CallsManual(ParallelSteps steps, Readers read, Writers write) {

    record Payment(long id, BigDecimal amount) {}

    record Score(long paymentId, int risk) {}

    interface Risk {
        Score score(Payment payment);

        List<Score> scores(List<Payment> payments);

        Verdicts review(List<Payment> payments, List<String> keys);
    }

    record Verdicts(List<Score> scores, Map<Integer, String> errors) {}

    Step score(Risk risk) {
        return steps.named("score")
                .read(read.table("payment", Payment.class))
                .call(risk::score)
                .write(write.table("score", Score.class))
                .build();
    }

    Step scoreOnce(RestClient client) {
        return steps.named("score")
                .read(read.table("payment", Payment.class))
                .call((payment, key) -> client.post()
                        .uri("/scores")
                        .header("Idempotency-Key", key)
                        .body(payment)
                        .retrieve()
                        .body(Score.class))
                .write(write.table("score", Score.class))
                .callTimeout(Duration.ofSeconds(10))
                .retryPolicy(RetryPolicy.builder()
                        .includes(TimeoutException.class, ResourceAccessException.class, HttpServerErrorException.class)
                        .multiplier(2)
                        .build())
                .build();
    }

    Step scoreInBatches(Risk risk) {
        return steps.named("score")
                .read(read.table("payment", Payment.class))
                .callInBatches(100, risk::scores)
                .write(write.table("score", Score.class))
                .build();
    }

    Step review(Risk risk) {
        return steps.named("review")
                .read(read.table("payment", Payment.class))
                .<Score>callInBatches(100, (payments, batch) -> {
                    Verdicts verdicts = risk.review(payments, batch.keys());
                    verdicts.errors().forEach(batch::reject);
                    return batch.match(verdicts.scores(), Payment::id, Score::paymentId);
                })
                .write(write.table("score", Score.class))
                .rejectLimit(50)
                .build();
    }
}
