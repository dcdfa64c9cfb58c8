package io.clusterboost.ignite.internal.forming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.ignite.ClusterProperties;
import io.clusterboost.ignite.internal.members.EmptyDirectory;
import io.clusterboost.jdbc.SetupException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;

/** Only settings are judged here. No socket is opened. */
class NodeNetworkTest {

    @ParameterizedTest
    @CsvSource({"hosts,192.0.2.1", "hosts,'127.0.0.1,192.0.2.1'", "advertised-address,192.0.2.1", "address,0.0.0.0"})
    void reachingBeyondLoopbackNeedsTlsOrAStatementOfTrust(String property, String value) {
        Map<String, String> settings = new HashMap<>(Map.of("cluster.address", "127.0.0.1"));
        settings.put("cluster." + property, value);

        assertThatThrownBy(() -> networkOf(settings))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("cluster.ssl.bundle", "cluster.trusted-network", "DataSource");

        settings.put("cluster.trusted-network", "true");
        assertThat(networkOf(settings).tls()).isEmpty();
    }

    private static NodeNetwork networkOf(Map<String, String> settings) {
        ClusterProperties properties = new Binder(new MapConfigurationPropertySource(settings))
                .bindOrCreate("cluster", ClusterProperties.class);
        return NodeNetwork.of(properties, new EmptyDirectory(), DefaultSslBundleRegistry::new);
    }
}
