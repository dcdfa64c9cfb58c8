package io.clusterboost.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@link Terms} as they are stored: each value as a salted hash, since it may be a secret. Applications do not use it. */
public final class SealedTerms {

    /**
     * How other terms differ from these.
     *
     * @param names empty if they do not
     * @param code accepts this very change and no later one; null if it cannot be accepted
     */
    public record Change(List<String> names, @Nullable String code) {

        public boolean exists() {
            return !names.isEmpty();
        }

        public String describe() {
            return String.join(", ", names);
        }
    }

    private static final String FIXED = "!";
    private static final int HASH_BYTES = 12;
    private static final int CODE_LENGTH = 10;

    private final String salt;
    private final Map<String, String> hashes = new TreeMap<>();

    private SealedTerms(String salt, Terms terms) {
        this.salt = salt;
        terms.byName()
                .forEach((name, term) -> hashes.put(name, (term.fixed() ? FIXED : "") + hash(name + term.value())));
    }

    public static SealedTerms of(Terms terms) {
        return new SealedTerms(UUID.randomUUID().toString(), terms);
    }

    public static SealedTerms decode(String text) {
        String[] parts = text.split(";", -1);
        SealedTerms sealed = new SealedTerms(parts[0], Terms.NONE);
        for (int at = 1; at < parts.length; at += 2) {
            sealed.hashes.put(URLDecoder.decode(parts[at], UTF_8), parts[at + 1]);
        }
        return sealed;
    }

    /** One line of ASCII. */
    public String encode() {
        StringJoiner text = new StringJoiner(";").add(salt);
        hashes.forEach((name, hash) -> text.add(URLEncoder.encode(name, UTF_8)).add(hash));
        return text.toString();
    }

    public Change changeTo(Terms terms) {
        SealedTerms other = new SealedTerms(salt, terms);
        List<String> names = Stream.concat(hashes.keySet().stream(), other.hashes.keySet().stream())
                .distinct()
                .filter(name -> !Objects.equals(hashes.get(name), other.hashes.get(name)))
                .toList();
        boolean fixed = names.stream().anyMatch(name -> isFixed(name) || other.isFixed(name));
        return new Change(names, fixed ? null : codeFor(other.encode()));
    }

    /** A short code that stands for this event under these terms. */
    public String codeFor(String event) {
        return hash(event).substring(0, CODE_LENGTH);
    }

    private boolean isFixed(String name) {
        return hashes.getOrDefault(name, "").startsWith(FIXED);
    }

    private String hash(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest((salt + text).getBytes(UTF_8));
            return HexFormat.of().formatHex(digest, 0, HASH_BYTES);
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("Every JDK has SHA-256", impossible);
        }
    }
}
