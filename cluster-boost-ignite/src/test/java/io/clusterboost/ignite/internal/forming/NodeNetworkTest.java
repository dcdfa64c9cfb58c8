package io.clusterboost.ignite.internal.forming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.ignite.ClusterProperties;
import io.clusterboost.ignite.Secrets;
import io.clusterboost.ignite.internal.members.EmptyDirectory;
import io.clusterboost.ignite.internal.trust.ClusterSecret;
import io.clusterboost.ignite.internal.trust.SecretProperties;
import io.clusterboost.ignite.internal.trust.SignedKeys;
import io.clusterboost.jdbc.SetupException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;

/** Only settings are judged here. No socket is opened. */
class NodeNetworkTest {

    @ParameterizedTest
    @CsvSource({"hosts,192.0.2.1", "hosts,'127.0.0.1,192.0.2.1'", "advertised-address,192.0.2.1", "address,0.0.0.0"})
    void reachingBeyondLoopbackIsRefusedWithTheWaysOut(String property, String value) {
        assertThatThrownBy(() -> networkOf(Map.of("cluster." + property, value)))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll(
                        "cluster.secret",
                        "openssl rand",
                        "batch-cluster-jdbc-starter",
                        "cluster.ssl.bundle",
                        "cluster.trusted-network");
    }

    @Test
    void aSecretAllowsItUnderTls() {
        assertThat(networkOf(Map.of("cluster.hosts", "192.0.2.1", "cluster.secret", Secrets.FIRST))
                        .tls())
                .isPresent();
    }

    @Test
    void aStatementOfTrustAllowsItWithoutTls() {
        assertThat(networkOf(Map.of("cluster.hosts", "192.0.2.1", "cluster.trusted-network", "true"))
                        .tls())
                .isEmpty();
    }

    private static NodeNetwork networkOf(Map<String, String> given) {
        Map<String, String> settings = new HashMap<>(Map.of("cluster.address", "127.0.0.1"));
        settings.putAll(given);
        Binder binder = new Binder(new MapConfigurationPropertySource(settings));
        ClusterSecret secret = new ClusterSecret(binder.bindOrCreate("cluster", SecretProperties.class));
        return NodeNetwork.of(
                binder.bindOrCreate("cluster", ClusterProperties.class),
                secret,
                new EmptyDirectory(new SignedKeys("shop", secret)),
                DefaultSslBundleRegistry::new);
    }
}
