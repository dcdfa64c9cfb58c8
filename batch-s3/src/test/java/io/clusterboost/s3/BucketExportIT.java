package io.clusterboost.s3;

import io.clusterboost.contracts.Sandbox;
import io.clusterboost.contracts.SinkContract;
import io.clusterboost.writers.Sink;
import io.clusterboost.writers.Writers;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class BucketExportIT extends SinkContract<Integer> {

    private static final String KEY = "out/numbers.csv";

    @Override
    protected void createTarget(Sandbox sandbox) throws IOException {
        TestBucket.createFor(sandbox.folder());
    }

    @Override
    protected Sink<Integer> sink(Sandbox sandbox) {
        TestBucket bucket = TestBucket.of(sandbox.folder());
        return bucket.bean(Writers.class).csv(bucket.at(KEY), Integer.class).noHeader();
    }

    @Override
    protected Integer item(int number) {
        return number;
    }

    @Override
    protected List<Integer> published(Sandbox sandbox) {
        TestBucket bucket = TestBucket.of(sandbox.folder());
        return bucket.keys().contains(KEY)
                ? bucket.text(KEY).lines().map(Integer::valueOf).toList()
                : List.of();
    }

    @Override
    protected List<String> leftovers(Sandbox sandbox) {
        TestBucket bucket = TestBucket.of(sandbox.folder());
        return Stream.concat(bucket.uploads().stream(), bucket.keys().stream().filter(key -> !key.equals(KEY)))
                .toList();
    }
}
