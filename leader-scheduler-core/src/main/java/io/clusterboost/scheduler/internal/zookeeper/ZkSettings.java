package io.clusterboost.scheduler.internal.zookeeper;

import java.time.Duration;
import java.util.List;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.data.ACL;
import org.jspecify.annotations.Nullable;

/** How to reach the ensemble. */
public record ZkSettings(
        String connectString,
        Duration sessionTimeout,
        @Nullable String digest,
        List<ACL> acl,
        ZKClientConfig config) {

    int sessionTimeoutMillis() {
        return Math.toIntExact(sessionTimeout.toMillis());
    }

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return connectString;
    }
}
