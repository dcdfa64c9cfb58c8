package io.clusterboost.ignite.internal.trust;

import java.security.PublicKey;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;

/** Trust where there is no node table: a certificate's name is the signature of its key under the secret. */
public record SignedKeys(String cluster, ClusterSecret secret) {

    public SSLContext tls() {
        return PinnedTrust.context(
                NodeCertificate.generate(key -> secret.sign(fields(key))),
                shown -> secret.hasSigned(fields(shown.getPublicKey()), NodeCertificate.nameOf(shown)));
    }

    private List<String> fields(PublicKey key) {
        return List.of("key", cluster, Base64.getEncoder().encodeToString(key.getEncoded()));
    }
}
