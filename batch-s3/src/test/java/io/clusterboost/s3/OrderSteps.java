package io.clusterboost.s3;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import org.springframework.batch.core.step.Step;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration
class OrderSteps {

    record Order(int id, String note) {}

    @Bean
    Step load(ParallelSteps steps, Readers read, Writers write) {
        return steps.named("load")
                .read(read.csv("s3://shop/in/orders-2027-01-*.csv", Order.class))
                .write(write.table("orders", Order.class))
                .build();
    }

    @Bean
    Step export(ParallelSteps steps, Readers read, Writers write) {
        return steps.named("export")
                .read(read.table("orders", Order.class))
                .export(write.jsonLines("s3://shop/out/orders.jsonl", Order.class))
                .build();
    }
}
