package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.Product;
import io.clusterboost.benchmarks.input.Shape;
import io.clusterboost.benchmarks.input.Work;
import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import io.clusterboost.harness.Table;
import io.clusterboost.test.internal.http.S3Server;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** What a file's place and size cost a load. The S3 server shares the machine with the database and the node. */
public final class FileLoads {

    private static final String BUCKET = "input";

    private FileLoads() {}

    public static void fromBucket(Options options) throws IOException {
        try (S3Server server = new S3Server();
                S3Client client = withBucket(server);
                Arena arena = new Arena(Product.POSTGRESQL, options)) {
            arena.fill(Shape.PAYMENTS, options.number("rows", 2_000_000));
            for (Work.From from : Throughput.sources(options.withDefaults("from=csv"))) {
                Work work = new Work(from, Work.To.INSERT);
                Race race = arena.race("", work);
                upload(client, arena.input().rows.wholeFile(from));
                race.enter("From the disk", arena.ours(work))
                        .enter("From the bucket", arena.ours(work, reading(server)))
                        .run(options.withDefaults("warmups=4"));
            }
        }
    }

    /** The command fails if a load does not fit into the small heap. */
    public static void atTwoSizes(Options options) throws IOException {
        String watched = "--" + LiveHeap.PROPERTY + "=true";
        Table table = new Table("From", "rows", "MB of file", "most MB of live heap");
        try (S3Server server = new S3Server();
                S3Client client = withBucket(server);
                Arena arena = new Arena(
                        Product.POSTGRESQL, options.withDefaults("our-jvm=-Xmx128m,-XX:+ExitOnOutOfMemoryError"))) {
            int fewer = options.number("rows", 500_000);
            for (int count : List.of(fewer, 10 * fewer)) {
                arena.fill(Shape.PAYMENTS, count);
                for (Work.From from : List.of(Work.From.CSV, Work.From.JSONL, Work.From.FIXED)) {
                    Work work = new Work(from, Work.To.INSERT);
                    Path file = arena.writeFile(from);
                    boolean inBucket = from == Work.From.CSV;
                    if (inBucket) {
                        upload(client, file);
                    }
                    var unusedTime = arena.ours(work, inBucket ? reading(server, watched) : new String[] {watched})
                            .get();
                    table.row(
                            from + (inBucket ? " in a bucket" : " on the disk"),
                            count,
                            Files.size(file) / 1e6,
                            new LiveHeap(arena.input().rows).mostMegabytes());
                }
            }
        }
        table.print();
    }

    private static String[] reading(S3Server server, String... more) {
        return Stream.of(server.arguments(), List.of("--source.bucket=" + BUCKET), List.of(more))
                .flatMap(List::stream)
                .toArray(String[]::new);
    }

    private static S3Client withBucket(S3Server server) {
        S3Client client = S3Client.builder()
                .endpointOverride(URI.create(server.endpoint()))
                .region(Region.of(S3Server.REGION))
                .credentialsProvider(() -> AwsBasicCredentials.create(S3Server.ACCESS_KEY, S3Server.SECRET_KEY))
                .build();
        client.createBucket(request -> request.bucket(BUCKET));
        return client;
    }

    private static void upload(S3Client client, Path file) {
        client.putObject(request -> request.bucket(BUCKET).key(String.valueOf(file.getFileName())), file);
    }
}
