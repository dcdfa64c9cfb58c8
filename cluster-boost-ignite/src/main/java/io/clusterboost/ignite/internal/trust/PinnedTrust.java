package io.clusterboost.ignite.internal.trust;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.function.Predicate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.apache.ignite.ssl.SSLContextWrapper;

/** Accepts exactly the certificates that pass a test, and none that they have signed. */
public final class PinnedTrust implements X509TrustManager {

    /**
     * A resumed session would skip the trust check, and so let a dead node back in. TLS 1.3 caps a ticket's life at
     * seven days, and the JDK issues no ticket for sessions that live longer.
     */
    private static final Duration NEVER_RESUMED = Duration.ofDays(8);

    private final Predicate<X509Certificate> trusted;

    private PinnedTrust(Predicate<X509Certificate> trusted) {
        this.trusted = trusted;
    }

    public static SSLContext context(NodeCertificate own, Predicate<X509Certificate> trusted) {
        try {

            SSLContext context = SSLContext.getInstance("TLSv1.3");
            context.init(keyManagersOf(own), new TrustManager[] {new PinnedTrust(trusted)}, null);
            context.getServerSessionContext().setSessionTimeout(Math.toIntExact(NEVER_RESUMED.toSeconds()));
            return new SSLContextWrapper(context, new SSLParameters(null, new String[] {"TLSv1.3"}));
        } catch (GeneralSecurityException | IOException failure) {
            throw new IllegalStateException("This JVM does not offer TLS 1.3", failure);
        }
    }

    /** The store never leaves memory. One of the default type would spend slow rounds on hashing its password. */
    private static KeyManager[] keyManagersOf(NodeCertificate own) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("node", own.key(), new char[0], new X509Certificate[] {own.certificate()});
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, new char[0]);
        return factory.getKeyManagers();
    }

    private void check(X509Certificate[] chain) throws CertificateException {
        try {
            if (!trusted.test(chain[0])) {
                throw new CertificateException("The certificate belongs to no trusted node of this cluster");
            }
        } catch (RuntimeException failure) {
            throw new CertificateException("The node table cannot be read", failure);
        }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        check(chain);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        check(chain);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}
