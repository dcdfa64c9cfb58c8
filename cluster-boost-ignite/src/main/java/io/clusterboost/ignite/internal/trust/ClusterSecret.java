package io.clusterboost.ignite.internal.trust;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.jdbc.SetupException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * What the nodes of a cluster know and the database does not. During a rotation a node has two secrets, signs with both
 * and accepts either, so that it gets on with nodes that have only one of them. Thread-safe.
 */
public final class ClusterSecret {

    /** How to make one, for error messages. */
    public static final String RECIPE = "openssl rand -base64 32";

    private static final String NONE = "none";
    private static final String ALGORITHM = "HmacSHA256";
    private static final int SHORTEST = 32;

    /** Random text of the shortest length has nearly 30. */
    private static final int FEWEST_PATTERNS = 20;

    private final List<String> secrets = new ArrayList<>();
    private final boolean followsNone;

    /** Refuses a secret that could be guessed from a signature, which every reader of the database can see. */
    public ClusterSecret(SecretProperties properties) {
        // A secret from a file often ends in a line break.
        String current = Objects.requireNonNullElse(properties.secret(), "").strip();
        String previous =
                Objects.requireNonNullElse(properties.previousSecret(), "").strip();
        followsNone = previous.equals(NONE);
        if (!current.isEmpty()) {
            secrets.add(requireStrong(current, "cluster.secret"));
        } else if (!previous.isEmpty()) {
            throw new SetupException(
                    "cluster.previous-secret is set, and cluster.secret is not.",
                    "Set cluster.secret to the new secret. Make one with: " + RECIPE);
        }
        if (!previous.isEmpty() && !followsNone) {
            secrets.add(requireStrong(previous, "cluster.previous-secret"));
        }
    }

    public boolean isSet() {
        return !secrets.isEmpty();
    }

    /** Whether the secret is being introduced, so that some nodes have none yet. */
    boolean followsNone() {
        return followsNone;
    }

    /** One code for each secret, joined by dots. */
    String sign(List<String> fields) {
        return secrets.stream().map(secret -> codeOf(secret, fields)).collect(Collectors.joining("."));
    }

    boolean hasSigned(List<String> fields, @Nullable String signature) {
        return signature != null
                && secrets.stream()
                        .map(secret -> codeOf(secret, fields).getBytes(UTF_8))
                        .anyMatch(right -> Stream.of(signature.split("\\.", -1))
                                .anyMatch(given -> MessageDigest.isEqual(right, given.getBytes(UTF_8))));
    }

    /** The text without the secrets in it. */
    public String hideIn(String text) {
        String hidden = text;
        for (String secret : secrets) {
            hidden = hidden.replace(secret, "******");
        }
        return hidden;
    }

    private static String codeOf(String secret, List<String> fields) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM));
            for (String field : fields) {
                // With its length, so that no character can pass from one field to the next.
                byte[] bytes = field.getBytes(UTF_8);
                mac.update(
                        ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
                mac.update(bytes);
            }
            return Base64.getUrlEncoder().withoutPadding().encodeToString(mac.doFinal());
        } catch (GeneralSecurityException failure) {
            throw new IllegalStateException("This JVM does not offer " + ALGORITHM, failure);
        }
    }

    private static String requireStrong(String secret, String property) {
        String flaw;
        if (secret.contains("${")) {
            flaw = "holds a placeholder that nothing fills";
        } else if (secret.length() < SHORTEST) {
            flaw = "is shorter than " + SHORTEST + " characters";
        } else if (patternsIn(secret) < FEWEST_PATTERNS) {
            flaw = "repeats itself or follows a pattern";
        } else {
            return secret;
        }
        throw new SetupException(
                "%s %s, so it could be guessed.".formatted(property, flaw),
                "Give all nodes the same random secret. Make one with: " + RECIPE);
    }

    /** Counts the different ways in which three characters follow each other. A run such as abcdef has one. */
    private static long patternsIn(String text) {
        return IntStream.range(2, text.length())
                .mapToObj(at -> List.of(text.charAt(at) - text.charAt(at - 1), text.charAt(at) - text.charAt(at - 2)))
                .distinct()
                .count();
    }
}
