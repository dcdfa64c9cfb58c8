package io.clusterboost.s3.internal.bucket;

import io.clusterboost.s3.BucketProperties;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** The client of an application that has none. It is built late, since finding a region can be slow or fail. */
public final class OwnClient implements AutoCloseable {

    /** The SDK's usual three are too few for a bucket that says "slow down" while it scales up. */
    private static final int MOST_TRIES = 8;

    private final BucketProperties properties;
    private @Nullable S3Client client;

    public OwnClient(BucketProperties properties) {
        this.properties = properties;
    }

    public synchronized S3Client get() {
        if (client == null) {
            client = builder().build();
        }
        return client;
    }

    private S3ClientBuilder builder() {
        boolean elsewhere = properties.endpoint() != null;
        S3ClientBuilder builder = S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder()
                        .connectionTimeout(Duration.ofSeconds(10))
                        .socketTimeout(Duration.ofMinutes(1)))
                .overrideConfiguration(all -> all.retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                        .maxAttempts(MOST_TRIES)
                        .circuitBreakerEnabled(false)
                        .build()))
                .forcePathStyle(Objects.requireNonNullElse(properties.pathStyle(), elsewhere))
                .crossRegionAccessEnabled(!elsewhere)
                // Many compatible services refuse these. Each part has its MD5, and each block its own checksum.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                // After "Expect: 100-continue", the JDK's client loses the body that says why a part was refused.
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false).expectContinueEnabled(false));
        if (elsewhere) {
            builder.endpointOverride(properties.endpoint());
        }
        if (properties.region() != null) {
            builder.region(Region.of(properties.region()));
        }
        if (properties.accessKey() != null) {
            builder.credentialsProvider(StaticCredentialsProvider.create(
                    AwsBasicCredentials.create(properties.accessKey(), properties.secretKey())));
        }
        return builder;
    }

    @Override
    public synchronized void close() {
        if (client != null) {
            client.close();
        }
    }
}
