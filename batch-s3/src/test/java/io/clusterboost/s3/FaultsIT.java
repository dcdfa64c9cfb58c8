package io.clusterboost.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.clusterboost.mapping.internal.storage.FileTarget;
import io.clusterboost.mapping.internal.storage.Storage;
import io.clusterboost.readers.Readers;
import io.clusterboost.s3.FaultyGateway.Fault;
import io.clusterboost.test.internal.http.S3Server;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A service that throttles and breaks off, and exports that meet each other. */
@Tag("servers")
class FaultsIT {

    private static final byte[] ONE = {1};
    private static final byte[] TWO = {2};

    @AutoClose
    private final FaultyGateway gateway = new FaultyGateway(S3Server.shared().port());

    private final TestBucket bucket = TestBucket.create();
    private final TestBucket troubled = new TestBucket(gateway.endpoint(), bucket.name());

    FaultsIT() throws IOException {}

    @AfterEach
    void eachFaultHasStruck() {
        assertThat(gateway.wereAllMet()).isTrue();
    }

    @Test
    void aCutDownloadGoesOnWhereItWas() {
        List<Order> orders = Order.upTo(35_000, 200);
        String text = Order.csv(orders);
        bucket.put("in.csv", text);
        gateway.spoil("GET", Fault.CUT, 5);

        assertThat(Order.readBy(() -> troubled.bean(Readers.class).csv(bucket.at("in.csv"), Order.class)))
                .isEqualTo(orders);
        assertThat(gateway.sent.get()).as("once to plan and once to read").isLessThan(text.length() * 21L / 10);
        assertThat(gateway.requests).as("with several blocks in each").hasValueLessThan(80);
    }

    @Test
    void aThrottledReadIsRepeated() {
        bucket.put("in.csv", "id,note\n1,one\n");
        gateway.spoil("GET", Fault.SLOW_DOWN, 1);

        assertThat(Order.readBy(() -> troubled.bean(Readers.class).csv(bucket.at("in.csv"), Order.class)))
                .containsExactly(new Order(1, "one"));
    }

    @Test
    void anExportOfSeveralPartsOutlastsThrottling() throws Exception {
        byte[] content = new byte[9 << 20];
        new Random(1).nextBytes(content);
        gateway.spoil("PUT \\S*partNumber=2", Fault.SLOW_DOWN, 1);

        target(troubled)
                .publish(
                        "run",
                        out -> out.write(content),
                        () -> assertThat(bucket.keys()).isEmpty());

        assertThat(bucket.bytes("out")).isEqualTo(content);
    }

    @Test
    void answersThatAreLostLeaveOneObjectAndNoUpload() throws Exception {
        gateway.spoil("POST \\S*uploads", Fault.ANSWER_LOST, 1);
        gateway.spoil("POST \\S*uploadId", Fault.ANSWER_LOST, 1);

        target(troubled).publish("run", out -> out.write(ONE), () -> {});

        assertThat(bucket.bytes("out")).isEqualTo(ONE);
        assertThat(bucket.uploads()).isEmpty();
    }

    @Test
    void aFailedExportLeavesTheOldObjectAndNoUpload() {
        bucket.put("out", ONE);

        assertThatThrownBy(() -> target(bucket).publish("run", out -> out.write(TWO), () -> {
                    assertThat(bucket.uploads()).containsExactly("out");
                    throw new IllegalStateException("stopped");
                }))
                .hasMessage("stopped");

        assertThat(bucket.bytes("out")).isEqualTo(ONE);
        assertThat(bucket.uploads()).isEmpty();
    }

    @Test
    void aManagerThatWasFrozenCannotCompleteItsUpload() {
        AtomicBoolean replaced = new AtomicBoolean();
        Runnable confirmAndFreeze = () -> {
            if (replaced.getAndSet(true)) {
                throw new IllegalStateException("taken over");
            }
            assertDoesNotThrow(() -> target(bucket).publish("run", out -> out.write(TWO), () -> {}));
        };

        assertThatThrownBy(() -> target(bucket).publish("run", out -> out.write(ONE), confirmAndFreeze))
                .hasMessage("taken over");

        assertThat(bucket.bytes("out")).isEqualTo(TWO);
    }

    @Test
    void anExportOutlastsTheCleanUpOfAnEarlierRun() throws Exception {
        AtomicBoolean cleaned = new AtomicBoolean();

        target(bucket)
                .publish(
                        "today",
                        out -> {
                            out.write(ONE);
                            if (!cleaned.getAndSet(true)) {
                                target(bucket).removeDrafts("yesterday");
                            }
                        },
                        () -> {});

        assertThat(bucket.bytes("out")).isEqualTo(ONE);
    }

    @Test
    void theCleanUpLeavesUploadsToOtherKeys() throws IOException {
        for (String key : List.of("out", "out.old")) {
            bucket.client()
                    .createMultipartUpload(
                            request -> request.bucket(bucket.name()).key(key));
        }

        target(bucket).removeDrafts("run");

        assertThat(bucket.uploads()).containsExactly("out.old");
    }

    @Test
    void aMissingBucketIsFoundBeforeTheWork() {
        assertThatThrownBy(target(new TestBucket(bucket.endpoint(), "no-such-bucket"))::check)
                .hasMessage("The bucket no-such-bucket does not exist.");
    }

    private static FileTarget target(TestBucket through) {
        return through.bean(Storage.class).target(through.at("out"));
    }
}
