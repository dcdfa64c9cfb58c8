package io.clusterboost.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.mapping.internal.storage.Storage;
import io.clusterboost.mapping.internal.storage.StoredFile;
import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Readers;
import io.clusterboost.readers.Source;
import io.clusterboost.test.internal.http.S3Server;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;

@Tag("servers")
class ReadingIT {

    private static final List<Order> ORDERS = Order.upTo(3000, 100);

    private final TestBucket bucket = TestBucket.create();
    private final Readers read = bucket.bean(Readers.class);

    @Test
    void anObjectIsSplitByRanges() {
        bucket.put("in.csv", Order.csv(ORDERS));
        Plan plan = source("in.csv").plan(3, 1);

        assertThat(plan.ranges()).hasSize(3);
        assertThat(Order.readBy(() -> source("in.csv"), plan)).isEqualTo(ORDERS);
    }

    /** The object is large enough for a request to bring several blocks. */
    @Test
    void badRowsAreFoundAgainAndAReadResumesWithinARunOfBlocks() {
        String note = "n".repeat(1000);
        bucket.put(
                "in.csv",
                IntStream.rangeClosed(1, 9000)
                        .mapToObj(id -> (id % 170 == 0 ? "x" : "") + id + "," + note + "\n")
                        .collect(Collectors.joining("", "id,note\n", "")));
        String settings = source("in.csv").plan(1).settings();

        List<String> ids = new ArrayList<>();
        for (Range rest = Range.ALL; ids.size() < 9000; ) {
            try (Cursor<Order> cursor = source("in.csv").openKeepingBadRows(settings, rest)) {
                Page<Order> page = cursor.next(3000, 1 << 30);
                for (int row = 0; row < 3000; row++) {
                    ids.add(
                            page.badRows().containsKey(row)
                                    ? page.fieldsOf(row).get("id")
                                    : "" + page.items().get(row).id());
                }
                rest = new Range(page.positionAfter(2999), null);
            }
        }

        assertThat(ids)
                .isEqualTo(IntStream.rangeClosed(1, 9000)
                        .mapToObj(id -> (id % 170 == 0 ? "x" : "") + id)
                        .toList());
    }

    @Test
    void gzipOfSeveralMembersIsReadWhole() throws IOException {
        List<Order> orders = Order.upTo(2500, 1000);
        String text = Order.csv(orders);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        for (String member : List.of(text.substring(0, 2_000_000), text.substring(2_000_000))) {
            try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
                out.write(member.getBytes(UTF_8));
            }
        }
        bucket.put("in.csv.gz", packed.toByteArray());

        assertThat(Order.readBy(() -> source("in.csv.gz"))).isEqualTo(orders);
    }

    @Test
    void anEmptyObjectHasNoRows() {
        bucket.put("in.jsonl", "");

        assertThat(Order.readBy(() -> read.jsonLines(bucket.at("in.jsonl"), Order.class)))
                .isEmpty();
    }

    @Test
    void anObjectThatIsOverwrittenWhileItIsReadIsRefused() {
        bucket.put("in.csv", Order.csv(ORDERS));
        Source<Order> source = source("in.csv");
        Plan plan = source.plan(1);

        try (Cursor<Order> cursor = source.open(plan.settings(), Range.ALL)) {
            cursor.next(10, 1 << 20);
            // The next block is as it was, so only the version can show the change.
            bucket.put("in.csv", Order.csv(ORDERS) + "0,more\n");

            assertThatThrownBy(() -> cursor.next(1000, 1 << 30))
                    .hasMessageContaining(bucket.at("in.csv") + " differs from the one that this run began with");
        }
    }

    @Test
    void aChangedObjectIsAnObstacleUntilItsContentIsBackUnderAnyVersion() throws Exception {
        String text = Order.csv(ORDERS);
        bucket.put("in.csv", text);
        Source<Order> source = source("in.csv");
        Plan plan = source.plan(2, 1);

        bucket.put("in.csv", text.replace("\n2999,", "\n2990,"));
        assertThat(source.obstacle(plan.settings())).get().asString().contains("differs");

        // An upload in parts has another ETag.
        bucket.bean(Storage.class)
                .target(bucket.at("in.csv"))
                .publish("run", out -> out.write(text.getBytes(UTF_8)), () -> {});
        assertThat(source.obstacle(plan.settings())).isEmpty();
        assertThat(Order.readBy(() -> source, plan)).isEqualTo(ORDERS);
    }

    @Test
    void aKeyIsNotDecoded() {
        bucket.put("a b/100%25+é#&.csv", "id,note\n1,one\n");

        assertThat(Order.readBy(() -> source("a b/100%25+é#&.csv"))).containsExactly(new Order(1, "one"));
        assertThat(Order.readBy(() -> source("a b/*.csv"))).containsExactly(new Order(1, "one"));
    }

    @ParameterizedTest
    @CsvSource({
        "in/*.csv, in/a.csv in/ab.csv",
        "in/?.*, in/a.csv in/a.txt",
        "in/*/*.csv, in/old/a.csv",
        "in/**/a.csv, in/a.csv in/old/a.csv in/old/older/a.csv",
        "*, top.csv"
    })
    void aPatternMatchesAsOnADisk(String pattern, String keys) throws IOException {
        List.of("in/ab.csv", "in/a.csv", "in/a.txt", "in/old/a.csv", "in/old/older/a.csv", "inn/a.csv", "top.csv")
                .forEach(key -> bucket.put(key, ""));

        assertThat(bucket.bean(Storage.class).list(bucket.at(pattern)))
                .extracting(StoredFile::place)
                .isEqualTo(List.of(keys.split(" ")).stream().map(bucket::at).toList());
    }

    @Test
    void theApplicationsOwnClientReadsEveryPageOfAListing() {
        for (int file = 0; file < 5; file++) {
            bucket.put("in/" + file + ".csv", Order.csv(ORDERS.subList(file, file + 1)));
        }
        AtomicInteger pages = new AtomicInteger();
        S3Client client = S3Client.builder()
                .endpointOverride(URI.create(bucket.endpoint()))
                .region(Region.of(S3Server.REGION))
                .credentialsProvider(() -> AwsBasicCredentials.create(S3Server.ACCESS_KEY, S3Server.SECRET_KEY))
                .overrideConfiguration(all -> all.addExecutionInterceptor(inPagesOfTwo(pages)))
                .build();

        try (var application = TestBucket.application(
                S3Server.properties(bucket.endpoint()),
                context -> context.registerBean(S3Client.class, () -> client))) {
            Source<Order> source = application.getBean(Readers.class).csv(bucket.at("in/*.csv"), Order.class);

            assertThat(Order.readBy(() -> source)).isEqualTo(ORDERS.subList(0, 5));
            assertThat(pages).hasValue(3);
        }
    }

    @Test
    void whatIsMissingIsNamed() {
        assertThatThrownBy(() -> source("gone.csv").plan(1))
                .hasMessage("The file " + bucket.at("gone.csv") + " does not exist.");
        assertThatThrownBy(() -> source("*.csv").plan(1)).hasMessage("No file matches " + bucket.at("*.csv") + ".");
        assertThatThrownBy(() -> read.csv("s3://no-such-bucket/*.csv").plan(1))
                .hasMessage("The bucket no-such-bucket does not exist.");
    }

    @Test
    void aWrongKeyIsRefusedAndNotShown() {
        bucket.put("in.csv", "id\n1\n");
        Map<String, String> properties = new HashMap<>(S3Server.properties(bucket.endpoint()));
        properties.put("batch.s3.secret-key", "mistyped");

        try (var application = TestBucket.application(properties, context -> {})) {
            assertThatThrownBy(() -> application
                            .getBean(Readers.class)
                            .csv(bucket.at("in.csv"))
                            .plan(1))
                    .hasMessage("There is no permission to read " + bucket.at("in.csv") + ".");
            assertThat(application.getBean(BucketProperties.class).toString()).doesNotContain("mistyped");
        }
    }

    @Test
    void aMalformedLocationIsRefusedAndNotShown() {
        assertThatThrownBy(() -> read.csv("s3://key:secret@bucket/in.csv"))
                .hasMessageContaining("s3://bucket/key")
                .hasMessageNotContaining("secret");
        assertThatThrownBy(() -> source("in/")).hasMessageContaining("is a folder");
    }

    private Source<Order> source(String key) {
        return read.csv(bucket.at(key), Order.class);
    }

    private static ExecutionInterceptor inPagesOfTwo(AtomicInteger pages) {
        return new ExecutionInterceptor() {
            @Override
            public SdkRequest modifyRequest(Context.ModifyRequest context, ExecutionAttributes attributes) {
                if (context.request() instanceof ListObjectsV2Request listing) {
                    pages.incrementAndGet();
                    return listing.toBuilder().maxKeys(2).build();
                }
                return context.request();
            }
        };
    }
}
