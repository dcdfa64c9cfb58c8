package io.clusterboost.jobs.internal.inbox;

import io.clusterboost.mapping.internal.storage.StoredFile;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Tells one content from another. Gzip is unpacked first, since its header has the file's name and time. */
final class ContentDigest {

    private static final int BUFFER = 64 << 10;

    private ContentDigest() {}

    static String of(StoredFile file) throws IOException {
        String version = file.look().version();
        try (InputStream stored = file.open(0, StoredFile.END, version);
                InputStream unpacked = new GZIPInputStream(neverAtItsEnd(stored), BUFFER)) {
            String digest = sha256(unpacked);
            // Gzip takes a failed read after a member for the end of the file.
            if (stored.read() < 0) {
                return digest;
            }
        } catch (ZipException | EOFException noWholeGzip) {
            // Its bytes are its content.
        }
        try (InputStream stored = file.open(0, StoredFile.END, version)) {
            return sha256(stored);
        }
    }

    /** On Java 17, gzip looks for a further member only if some bytes are available. */
    private static InputStream neverAtItsEnd(InputStream in) {
        return new FilterInputStream(in) {
            @Override
            public int available() {
                return 1;
            }
        };
    }

    private static String sha256(InputStream in) throws IOException {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
