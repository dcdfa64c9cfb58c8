package io.clusterboost.steps;

import io.clusterboost.readers.Readers;
import io.clusterboost.writers.Writers;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.springframework.batch.core.step.Step;

/** The examples in docs/guide/look-up.md and docs/guide/sending.md, for the compiler to check. */
record SendsManual(ParallelSteps steps, Readers read, Writers write) {

    record Payment(long id, long merchant, long account, String currency, LocalDate day) {}

    record Merchant(String name) {}

    record Enriched(long id, long account, String name) {}

    record Rate(BigDecimal rate) {}

    record Converted(long id, BigDecimal rate) {}

    interface Events {
        void publish(Payment payment, String key);

        CompletableFuture<Void> publishAsync(Payment payment, String key);
    }

    Step enrich() {
        return steps.named("enrich")
                .read(read.table("payment", Payment.class))
                .lookUp(
                        Payment::merchant,
                        read.table("merchant", Merchant.class),
                        (payment, merchant) -> new Enriched(payment.id(), payment.account(), merchant.name()))
                .write(write.table("enriched", Enriched.class))
                .build();
    }

    Step convert(DataSource treasury) {
        return steps.named("convert")
                .read(read.table("payment", Payment.class))
                .lookUpOptional(
                        payment -> Arrays.asList(payment.currency(), payment.day()),
                        read.using(treasury).table("rate", Rate.class).key("currency", "day"),
                        (payment, found) -> new Converted(
                                payment.id(), found.map(Rate::rate).orElse(BigDecimal.ONE)))
                .write(write.table("converted", Converted.class))
                .build();
    }

    Step book(Events events) {
        return steps.named("book")
                .read(read.table("payment", Payment.class))
                .write(write.table("booking", Payment.class))
                .thenSend(events::publish)
                .build();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The step waits for them.
    Step announce(Events events) {
        return steps.named("announce")
                .read(read.table("payment", Payment.class))
                .send(events::publishAsync)
                .inOrderOf(Payment::account)
                .maxCalls(500)
                .build();
    }
}
