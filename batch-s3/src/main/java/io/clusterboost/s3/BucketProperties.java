package io.clusterboost.s3;

import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.util.Assert;

/**
 * How buckets are reached, unless the application has an {@code S3Client} bean. What is not set is found in the AWS
 * SDK's usual places.
 *
 * @param endpoint Address of an S3-compatible service other than AWS.
 * @param region Region that requests are signed for. Default: the one that the AWS SDK finds.
 * @param pathStyle Whether the bucket is named in the path and not in the host. Default: true if an endpoint is set.
 * @param accessKey Access key, in place of the credentials that the AWS SDK finds.
 * @param secretKey Secret key that belongs to the access key.
 */
@ConfigurationProperties("batch.s3")
public record BucketProperties(
        @Nullable URI endpoint,
        @Nullable String region,
        @Nullable Boolean pathStyle,
        @Nullable String accessKey,
        @Nullable String secretKey) {

    public BucketProperties {
        Assert.isTrue(
                (accessKey == null) == (secretKey == null),
                "Set both batch.s3.access-key and batch.s3.secret-key, or neither");
        Assert.isTrue(
                endpoint == null || endpoint.toString().matches("(?i)https?://.+"),
                "batch.s3.endpoint must begin with https:// or http://");
    }

    /** Leaves the keys out. */
    @Override
    public String toString() {
        return "BucketProperties[endpoint=" + endpoint + ", region=" + region + "]";
    }
}
