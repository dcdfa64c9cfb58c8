package io.clusterboost.ignite.internal.trust;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;

/**
 * A key pair that exists only in memory, and its self-signed certificate. No authority vouches for it, and
 * its dates say nothing. The JDK has no public way to make one, hence the few lines of DER.
 */
public record NodeCertificate(PrivateKey key, X509Certificate certificate) {

    private static final int INTEGER = 0x02;
    private static final int BIT_STRING = 0x03;
    private static final int OBJECT_ID = 0x06;
    private static final int UTC_TIME = 0x17;
    private static final int GENERALIZED_TIME = 0x18;
    private static final int SEQUENCE = 0x30;
    private static final String ECDSA_WITH_SHA256 = "2a8648ce3d040302";

    public static NodeCertificate generate() {
        return generate(key -> UUID.randomUUID().toString());
    }

    static NodeCertificate generate(Function<PublicKey, String> naming) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair keys = generator.generateKeyPair();
            byte[] algorithm = der(SEQUENCE, der(OBJECT_ID, HexFormat.of().parseHex(ECDSA_WITH_SHA256)));
            byte[] name = new X500Principal("CN=" + naming.apply(keys.getPublic())).getEncoded();
            byte[] always = der(
                    SEQUENCE,
                    der(UTC_TIME, "700101000000Z".getBytes(StandardCharsets.US_ASCII)),
                    der(GENERALIZED_TIME, "99991231235959Z".getBytes(StandardCharsets.US_ASCII)));
            byte[] body = der(
                    SEQUENCE,
                    der(INTEGER, new byte[] {1}),
                    algorithm,
                    name,
                    always,
                    name,
                    keys.getPublic().getEncoded());
            Signature signer = Signature.getInstance("SHA256withECDSA");
            signer.initSign(keys.getPrivate());
            signer.update(body);
            byte[] signed = der(SEQUENCE, body, algorithm, der(BIT_STRING, new byte[] {0}, signer.sign()));
            return new NodeCertificate(keys.getPrivate(), (X509Certificate)
                    CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(signed)));
        } catch (GeneralSecurityException failure) {
            throw new IllegalStateException("This JVM cannot make an EC certificate", failure);
        }
    }

    static String nameOf(X509Certificate certificate) {
        return certificate.getSubjectX500Principal().getName().replaceFirst("^CN=", "");
    }

    public static String text(X509Certificate certificate) {
        try {
            return Base64.getEncoder().encodeToString(certificate.getEncoded());
        } catch (CertificateException failure) {
            throw new IllegalArgumentException("The certificate cannot be encoded", failure);
        }
    }

    /** The form in which the node table holds the certificate. */
    public String text() {
        return text(certificate);
    }

    @Override
    public String toString() {
        return certificate.getSubjectX500Principal().getName();
    }

    private static byte[] der(int tag, byte[]... parts) {
        int length = Stream.of(parts).mapToInt(part -> part.length).sum();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xff) {
            out.write(0x82);
            out.write(length >> 8);
        } else if (length > 0x7f) {
            out.write(0x81);
        }
        out.write(length);
        Stream.of(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }
}
