package io.clusterboost.readers.internal.blocks;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.mapping.BadDataException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.springframework.core.io.Resource;

/**
 * A file's text as bytes in which an ASCII character is itself and nothing else is, so that records can be found
 * without decoding. It is unpacked and has no byte order mark.
 *
 * @param stored the file's own charset
 * @param skipped the length of its byte order mark
 */
public record Content(Resource resource, boolean gzip, Charset stored, int skipped) {

    private static final int BUFFER = 64 << 10;
    private static final String CONTROLS = "\r\n\t \"',;|";

    /** UTF-32LE comes first, as its mark begins with that of UTF-16LE. */
    private static final List<Charset> MARKED =
            List.of(UTF_8, Charset.forName("UTF-32LE"), Charset.forName("UTF-32BE"), UTF_16LE, UTF_16BE);

    public static Content of(Resource resource, Charset unmarked) {
        Content plain = new Content(resource, false, UTF_8, 0);
        try {
            // Every node opens a path, and all but the first would wait on a pipe for ever.
            if (resource.isFile() && resource.exists() && !resource.getFile().isFile()) {
                throw new BadDataException(plain.location()
                        + " is not a regular file. To read a pipe, open it as an InputStreamResource.");
            }
            if (!resource.exists()) {
                throw new BadDataException("The file " + plain.location() + " does not exist.");
            }
            byte[] start = plain.start(4);
            boolean gzip = begins(start, new byte[] {0x1f, (byte) 0x8b});
            start = gzip ? new Content(resource, true, UTF_8, 0).start(4) : start;
            for (Charset charset : MARKED) {
                byte[] mark = "\uFEFF".getBytes(charset);
                if (begins(start, mark)) {
                    return new Content(resource, gzip, charset, mark.length);
                }
            }
            return new Content(resource, gzip, unmarked, 0);
        } catch (IOException failure) {
            throw plain.unreadable(failure);
        }
    }

    public String name() {
        return FileInput.nameOf(resource);
    }

    /** The charset of what {@link #open} gives. */
    public Charset charset() {
        boolean ascii = stored.canEncode()
                && stored.newEncoder().maxBytesPerChar() == 1
                && Arrays.equals(CONTROLS.getBytes(stored), CONTROLS.getBytes(US_ASCII));
        return ascii ? stored : UTF_8;
    }

    /** Whether skipping costs nothing. */
    public boolean seekable() {
        return resource.isFile() && !gzip && charset().equals(stored);
    }

    public InputStream open() throws IOException {
        InputStream in = resource.getInputStream();
        try {
            in = gzip ? new GZIPInputStream(in, BUFFER) : in;
            in.skipNBytes(skipped);
            return charset().equals(stored) ? in : new Utf8Stream(in, stored);
        } catch (IOException failure) {
            in.close();
            throw failure;
        }
    }

    public byte[] start(int length) throws IOException {
        try (InputStream in = open()) {
            return in.readNBytes(length);
        }
    }

    public RuntimeException unreadable(IOException failure) {
        if (gzip && (failure instanceof ZipException || failure instanceof EOFException)) {
            return new BadDataException(name() + " is a damaged or incomplete gzip file.", failure);
        }
        if (failure instanceof AccessDeniedException) {
            return new BadDataException("There is no permission to read " + location() + ".", failure);
        }
        return new UncheckedIOException("Cannot read " + location() + ": " + failure, failure);
    }

    public BadDataException changed() {
        return new BadDataException("The file " + location() + " differs from the one that this run began with."
                + " Put that one back, or start a new run.");
    }

    /** Not a web address, which may hold a password. */
    private String location() {
        try {
            return resource.isFile() ? resource.getFile().toString() : name();
        } catch (IOException noFile) {
            return name();
        }
    }

    private static boolean begins(byte[] bytes, byte[] prefix) {
        return bytes.length >= prefix.length && Arrays.equals(bytes, 0, prefix.length, prefix, 0, prefix.length);
    }
}
