package io.clusterboost.ignite.internal.trust;

import static io.clusterboost.ignite.Secrets.FIRST;
import static io.clusterboost.ignite.Secrets.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jdbc.SetupException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.actuate.endpoint.SanitizableData;
import org.springframework.boot.actuate.endpoint.Sanitizer;

class ClusterSecretTest {

    private static final List<String> FIELDS = List.of("ab", "c");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hunter2",
                "Vq3+x9LmT0pZr7Ke/bW1yHs5Dn8Uc2G",
                "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
                "changeme-changeme-changeme-changeme",
                "abcdefghijklmnopqrstuvwxyz0123456789",
                "0123456789abcdef0123456789abcdef",
                "${SECRET_OF_THE_BILLING_CLUSTER_IN_PRODUCTION}"
            })
    void aWeakSecretIsRefusedWithoutBeingShown(String weak) {
        for (SecretProperties settings : List.of(new SecretProperties(weak, null), new SecretProperties(FIRST, weak))) {
            assertThatThrownBy(() -> new ClusterSecret(settings))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContainingAll("could be guessed", "openssl rand")
                    .hasMessageNotContaining(weak);
        }
    }

    @Test
    void randomSecretsAreAccepted() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            byte[] bytes = new byte[32];
            random.nextBytes(bytes);
            assertThat(secret(
                                    Base64.getEncoder().encodeToString(bytes),
                                    HexFormat.of().formatHex(bytes, 0, 16))
                            .isSet())
                    .isTrue();
        }
    }

    @Test
    void aPreviousSecretNeedsAPresentOne() {
        assertThatThrownBy(() -> secret(" ", FIRST)).hasMessageContaining("cluster.secret is not");
    }

    @Test
    void aLineBreakAtTheEndIsNoPartOfIt() {
        assertThat(secret(FIRST + "\n", null).sign(FIELDS))
                .isEqualTo(secret(FIRST, null).sign(FIELDS));
    }

    @Test
    void aSignatureFixesWhereEachFieldEnds() {
        ClusterSecret secret = secret(FIRST, null);

        assertThat(secret.hasSigned(List.of("a", "bc"), secret.sign(FIELDS))).isFalse();
    }

    @Test
    void onlyNeighbouringStagesOfARotationTrustEachOther() {
        List<ClusterSecret> stages = List.of(secret(FIRST, null), secret(SECOND, FIRST), secret(SECOND, null));

        for (int signer = 0; signer < stages.size(); signer++) {
            for (int reader = 0; reader < stages.size(); reader++) {
                assertThat(stages.get(reader)
                                .hasSigned(FIELDS, stages.get(signer).sign(FIELDS)))
                        .isEqualTo(Math.abs(signer - reader) <= 1);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "CLUSTER_SECRET | one that is overridden | ******",
                "cluster.previous-secret | one that is overridden | ******",
                "VAULT_VALUE | " + FIRST + " | ******",
                "sun.java.command | shop.jar --cluster.previous-secret=" + SECOND + " | ******",
                "cluster.name | shop | shop"
            })
    void actuatorHidesItEvenWhenToldToShowValues(String key, String value, String shown) {
        Sanitizer sanitizer =
                new Sanitizer(List.of(new SecretHidingConfiguration().clusterSecretSanitizer(secret(FIRST, SECOND))));

        assertThat(sanitizer.sanitize(new SanitizableData(null, key, value), true))
                .isEqualTo(shown);
    }

    @Test
    void itIsInNoObjectsText() {
        assertThat(new SecretProperties(FIRST, SECOND) + " " + new SignedKeys("shop", secret(FIRST, SECOND)))
                .doesNotContain(FIRST, SECOND);
    }

    private static ClusterSecret secret(String current, String previous) {
        return new ClusterSecret(new SecretProperties(current, previous));
    }
}
