package io.clusterboost.readers.internal.blocks;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.storage.StoredFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * A file's text as bytes in which an ASCII character is itself and nothing else is, so that records can be found
 * without decoding. It is unpacked and has no byte order mark.
 *
 * @param stored the file's own charset
 * @param skipped the length of its byte order mark
 * @param version the one that parts of a remote file must have; empty if any will do
 */
public record Content(StoredFile file, boolean gzip, Charset stored, int skipped, String version) {

    /** How much of a file's start is searched for its header. */
    public static final int HEAD_BYTES = 1 << 20;

    private static final int BUFFER = 64 << 10;
    private static final String CONTROLS = "\r\n\t \"',;|";

    /** UTF-32LE comes first, as its mark begins with that of UTF-16LE. */
    private static final List<Charset> MARKED =
            List.of(UTF_8, Charset.forName("UTF-32LE"), Charset.forName("UTF-32BE"), UTF_16LE, UTF_16BE);

    public static Content of(StoredFile file, Charset unmarked) {
        Content plain = new Content(file, false, UTF_8, 0, "");
        try {
            byte[] start = plain.start(4);
            boolean gzip = begins(start, new byte[] {0x1f, (byte) 0x8b});
            start = gzip ? new Content(file, true, UTF_8, 0, "").start(4) : start;
            for (Charset charset : MARKED) {
                byte[] mark = "\uFEFF".getBytes(charset);
                if (begins(start, mark)) {
                    return new Content(file, gzip, charset, mark.length, "");
                }
            }
            return new Content(file, gzip, unmarked, 0, "");
        } catch (IOException failure) {
            throw plain.unreadable(failure);
        }
    }

    public String name() {
        return file.name();
    }

    /** The charset of what {@link #open} gives. */
    public Charset charset() {
        boolean ascii = stored.canEncode()
                && stored.newEncoder().maxBytesPerChar() == 1
                && Arrays.equals(CONTROLS.getBytes(stored), CONTROLS.getBytes(US_ASCII));
        return ascii ? stored : UTF_8;
    }

    /** Whether an offset in the text is one in the file. */
    public boolean isPlain() {
        return !gzip && charset().equals(stored);
    }

    public Content at(StoredFile copy, String pinned) {
        return new Content(copy, gzip, stored, skipped, pinned);
    }

    /** Drops what this node has kept of the file, so that it is fetched again once it has been put back. */
    public void forget() {
        if (file instanceof LocalCopy copy) {
            copy.forget();
        } else if (file instanceof StreamedFile streamed) {
            streamed.forget();
        }
    }

    /** Whether it is remote, and can be fetched in any ranges with nothing kept on this node. */
    public boolean isStreamed() {
        return file instanceof StreamedFile;
    }

    /** A part of a file that {@link #isPlain is plain}. */
    InputStream open(long from, long to) throws IOException {
        return from == to ? InputStream.nullInputStream() : file.open(skipped + from, skipped + to, version);
    }

    public InputStream open() throws IOException {
        InputStream in = file.open(0, StoredFile.END, version);
        try {
            in = gzip ? new GZIPInputStream(in, BUFFER) : in;
            in.skipNBytes(skipped);
            return charset().equals(stored) ? in : new Utf8Stream(in, stored);
        } catch (IOException failure) {
            in.close();
            throw failure;
        }
    }

    /** The first bytes. Text has no zeros, and a file that does would otherwise be blamed for its header. */
    public byte[] head() throws IOException {
        byte[] head = start(HEAD_BYTES);
        if (IntStream.range(0, Math.min(head.length, 16)).anyMatch(at -> head[at] == 0)) {
            throw new BadDataException(name() + " is not " + charset() + " text. Save a workbook as CSV, or set the"
                    + " charset that the file was saved in, such as UTF-16LE.");
        }
        return head;
    }

    private byte[] start(int length) throws IOException {
        try (InputStream in = open()) {
            return in.readNBytes(length);
        }
    }

    public RuntimeException unreadable(IOException failure) {
        if (gzip && (failure instanceof ZipException || failure instanceof EOFException)) {
            return new BadDataException(name() + " is a damaged or incomplete gzip file.", failure);
        }
        if (failure instanceof StoredFile.ChangedException) {
            return changed();
        }
        if (failure instanceof NoSuchFileException) {
            return new BadDataException("The file " + file.place() + " does not exist.");
        }
        if (failure instanceof AccessDeniedException) {
            return new BadDataException("There is no permission to read " + file.place() + ".", failure);
        }
        return new UncheckedIOException("Cannot read " + file.place() + ": " + failure, failure);
    }

    public BadDataException changed() {
        return new BadDataException("The file " + file.place() + " differs from the one that this run began with."
                + " Put that one back, or start a new run.");
    }

    private static boolean begins(byte[] bytes, byte[] prefix) {
        return bytes.length >= prefix.length && Arrays.equals(bytes, 0, prefix.length, prefix, 0, prefix.length);
    }
}
