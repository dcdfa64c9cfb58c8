package io.clusterboost.ignite.internal.trust;

import static io.clusterboost.ignite.Secrets.FIRST;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.ignite.ClusterProperties;
import io.clusterboost.jdbc.internal.nodes.NodeRow;
import java.net.InetSocketAddress;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** Only rows are judged here. No socket is opened. */
class RowTrustTest {

    private final RowTrust withSecret = trust("shop", Map.of("cluster.secret", FIRST));
    private final String signature = withSecret.signatureOf("id", new InetSocketAddress("192.0.2.1", 47500), "key");

    @ParameterizedTest
    @CsvSource({
        "shop, id, 192.0.2.1, 47500, key, true",
        "bank, id, 192.0.2.1, 47500, key, false",
        "shop, di, 192.0.2.1, 47500, key, false",
        "shop, id, 192.0.2.2, 47500, key, false",
        "shop, id, 192.0.2.1, 47501, key, false",
        "shop, id, 192.0.2.1, 47500, own, false"
    })
    void aSignatureHoldsOnlyForTheRowThatItWasMadeFor(
            String cluster, String id, String address, int port, String certificate, boolean trusted) {
        NodeRow row = new NodeRow(id, "name", address, port, certificate, 0, 0, 0, false, 0, null, signature);

        assertThat(trust(cluster, Map.of("cluster.secret", FIRST)).trusts(row)).isEqualTo(trusted);
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1, 47500, true",
        "127.0.1.255, 47500, true",
        "0:0:0:0:0:0:0:1, 47500, true",
        "192.0.2.1, 47500, false",
        "127.0.0.1.example, 47500, false",
        "127.0.0.256, 47500, false",
        "localhost, 47500, false",
        ", 47500, false",
        "127.0.0.1, 65536, false",
        "127.0.0.1, -1, false"
    })
    void withoutASecretOnlyLoopbackIsTrusted(String address, int port, boolean trusted) {
        assertThat(trust("shop", Map.of()).trusts(unsigned(address, port))).isEqualTo(trusted);
    }

    @ParameterizedTest
    @CsvSource({"cluster.trusted-network, true", "cluster.ssl.bundle, nodes"})
    void anotherGuardAllowsUnsignedRowsOnlyWhereThereIsNoSecret(String guard, String value) {
        NodeRow row = unsigned("192.0.2.1", 47500);

        assertThat(trust("shop", Map.of(guard, value)).trusts(row)).isTrue();
        assertThat(trust("shop", Map.of(guard, value, "cluster.secret", FIRST)).trusts(row))
                .isFalse();
    }

    @Test
    void anUnsignedRowIsTrustedWhileTheSecretIsIntroduced() {
        RowTrust introducing = trust("shop", Map.of("cluster.secret", FIRST, "cluster.previous-secret", "none"));

        assertThat(introducing.trusts(unsigned("192.0.2.1", 47500))).isTrue();
    }

    private static NodeRow unsigned(String address, int port) {
        return new NodeRow("id", "name", address, port, "key", 0, 0, 0, false, 0, null, null);
    }

    private static RowTrust trust(String cluster, Map<String, String> settings) {
        Binder binder = new Binder(new MapConfigurationPropertySource(settings));
        return new RowTrust(
                cluster,
                new ClusterSecret(binder.bindOrCreate("cluster", SecretProperties.class)),
                binder.bindOrCreate("cluster", ClusterProperties.class));
    }
}
