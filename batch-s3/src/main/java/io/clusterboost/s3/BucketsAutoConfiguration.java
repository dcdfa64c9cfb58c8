package io.clusterboost.s3;

import io.clusterboost.s3.internal.bucket.BucketStorage;
import io.clusterboost.s3.internal.bucket.OwnClient;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.util.function.SingletonSupplier;
import software.amazon.awssdk.services.s3.S3Client;

/** Serves {@code s3:} locations with the application's {@link S3Client}, or else with one that is built on first use. */
@AutoConfiguration
@ConditionalOnBooleanProperty(name = "batch.s3.enabled", matchIfMissing = true)
@EnableConfigurationProperties(BucketProperties.class)
public final class BucketsAutoConfiguration {

    @Bean
    OwnClient batchBucketClient(BucketProperties properties) {
        return new OwnClient(properties);
    }

    @Bean
    BucketStorage batchBucketStorage(ObjectProvider<S3Client> applications, OwnClient own) {
        return new BucketStorage(SingletonSupplier.of(() -> applications.getIfAvailable(own::get)));
    }
}
