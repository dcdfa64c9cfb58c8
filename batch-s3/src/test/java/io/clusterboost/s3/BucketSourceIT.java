package io.clusterboost.s3;

import io.clusterboost.contracts.Sandbox;
import io.clusterboost.contracts.SourceContract;
import io.clusterboost.readers.Readers;
import io.clusterboost.readers.Source;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class BucketSourceIT extends SourceContract<Order> {

    @Override
    protected List<Order> createInput(Sandbox sandbox) throws IOException {
        List<Order> orders = Order.upTo(1000, 150);
        TestBucket.createFor(sandbox.folder()).put("in/orders.csv", Order.csv(orders));
        return orders;
    }

    @Override
    protected Source<Order> source(Sandbox sandbox) {
        TestBucket bucket = TestBucket.of(sandbox.folder());
        return bucket.bean(Readers.class).csv(bucket.at("in/orders.csv"), Order.class);
    }
}
