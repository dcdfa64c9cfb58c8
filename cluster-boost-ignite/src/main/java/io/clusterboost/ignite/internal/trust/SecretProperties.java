package io.clusterboost.ignite.internal.trust;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The settings behind {@link ClusterSecret}. That class checks them, as Spring Boot prints a value that it cannot bind.
 *
 * @param secret Random text of at least 32 characters that all nodes share. A node trusts only those that have it.
 * @param previousSecret The secret that is being replaced, while some nodes have only that one. The value "none" lets
 *     nodes without any secret join through the database.
 */
@ConfigurationProperties("cluster")
public record SecretProperties(
        @Nullable String secret, @Nullable String previousSecret) {

    @Override
    public String toString() {
        return "SecretProperties[hidden]";
    }
}
