package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.readers.Readers;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.step.Step;
import org.springframework.context.annotation.Bean;

/** Runs the example of the manual. */
class InvoiceExampleTest {

    record Order(long id, BigDecimal net) {}

    record Invoice(long orderId, BigDecimal gross) {}

    static class Billing {

        @Bean
        Step invoice(ParallelSteps steps, Readers read, Writers write) {
            return steps.named("invoice")
                    .read(job -> read.table("orders", Order.class).where("due = :day", "day", job.getLocalDate("day")))
                    .process(order -> new Invoice(order.id(), order.net().multiply(new BigDecimal("1.2"))))
                    .write(write.table("invoices", Invoice.class))
                    .build();
        }
    }

    @Test
    void invoicesTheOrdersThatAreDue() {
        try (StepRig rig = new StepRig(TestDatabase.h2(), List.of(Billing.class))) {
            rig.database.execute(
                    "create table orders (id bigint primary key, net decimal(9,2), due date)",
                    "create table invoices (order_id bigint, gross decimal(9,2))",
                    "insert into orders values (1, 10, date '2027-03-04'), (2, 20, date '2027-03-05')");

            rig.run(
                    rig.job("billing", rig.context.getBean(Step.class)),
                    new JobParametersBuilder().addString("day", "2027-03-04").toJobParameters());

            assertThat(rig.jdbc().queryForList("select order_id || ' ' || gross from invoices", String.class))
                    .containsExactly("1 12.00");
        }
    }
}
