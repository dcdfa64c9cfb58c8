package io.clusterboost.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.readers.ReadersAutoConfiguration;
import io.clusterboost.s3.internal.bucket.OwnClient;
import io.clusterboost.test.internal.http.S3Server;
import io.clusterboost.writers.WritersAutoConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;
import org.springframework.util.function.ThrowingSupplier;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A bucket of one test, and the beans of an application that reaches it. */
public record TestBucket(String endpoint, String name) {

    private static final Map<String, AnnotationConfigApplicationContext> APPLICATIONS = new ConcurrentHashMap<>();

    public static TestBucket create() {
        TestBucket bucket = new TestBucket(S3Server.shared().endpoint(), "b-" + UUID.randomUUID());
        bucket.client().createBucket(request -> request.bucket(bucket.name));
        return bucket;
    }

    /** A new bucket, which another process can find {@link #of through this folder}. */
    static TestBucket createFor(Path folder) throws IOException {
        TestBucket bucket = create();
        Files.write(folder.resolve("bucket"), List.of(bucket.endpoint, bucket.name));
        return bucket;
    }

    static TestBucket of(Path folder) {
        List<String> lines = ThrowingSupplier.of(() -> Files.readAllLines(folder.resolve("bucket")))
                .get();
        return new TestBucket(lines.get(0), lines.get(1));
    }

    static AnnotationConfigApplicationContext application(
            Map<String, String> properties, Consumer<AnnotationConfigApplicationContext> more) {
        System.setProperty(S3Server.NO_METADATA, "true");
        AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
        context.getEnvironment()
                .getPropertySources()
                .addFirst(new MapPropertySource("test", new HashMap<>(properties)));
        context.registerBean(DataSource.class, () -> new SimpleDriverDataSource());
        context.register(
                BucketsAutoConfiguration.class, ReadersAutoConfiguration.class, WritersAutoConfiguration.class);
        more.accept(context);
        context.refresh();
        return context;
    }

    public <T> T bean(Class<T> type) {
        return APPLICATIONS
                .computeIfAbsent(endpoint, at -> application(S3Server.properties(at), context -> {}))
                .getBean(type);
    }

    public S3Client client() {
        return bean(OwnClient.class).get();
    }

    public String at(String key) {
        return "s3://" + name + "/" + key;
    }

    public void put(String key, String text) {
        put(key, text.getBytes(UTF_8));
    }

    public void put(String key, byte[] content) {
        client().putObject(request -> request.bucket(name).key(key), RequestBody.fromBytes(content));
    }

    public byte[] bytes(String key) {
        return client().getObjectAsBytes(request -> request.bucket(name).key(key))
                .asByteArray();
    }

    public String text(String key) {
        return new String(bytes(key), UTF_8);
    }

    public List<String> keys() {
        return client().listObjectsV2(request -> request.bucket(name)).contents().stream()
                .map(S3Object::key)
                .filter(key -> !key.endsWith("/"))
                .toList();
    }

    /** The keys of the unfinished uploads. */
    public List<String> uploads() {
        return client().listMultipartUploads(request -> request.bucket(name)).uploads().stream()
                .map(MultipartUpload::key)
                .toList();
    }
}
