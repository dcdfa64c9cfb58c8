package io.clusterboost.readers.internal.blocks;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.AbstractResource;
import org.springframework.core.io.Resource;
import org.springframework.util.function.SingletonSupplier;

/** A stream that can be read only once, kept in a temporary file so that it can be planned first and then loaded. */
final class Spool extends AbstractResource {

    private final Resource stream;
    private final SingletonSupplier<RandomAccessFile> copy = SingletonSupplier.of(this::drain);

    Spool(Resource stream) {
        this.stream = stream;
    }

    @Override
    public boolean exists() {
        return true;
    }

    @Override
    public long contentLength() throws IOException {
        return copy.obtain().length();
    }

    @Override
    public @Nullable String getFilename() {
        return stream.getFilename();
    }

    @Override
    public String getDescription() {
        return stream.getDescription();
    }

    @Override
    public InputStream getInputStream() {
        RandomAccessFile file = copy.obtain();
        return new InputStream() {
            private long position;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                synchronized (file) {
                    file.seek(position);
                    int count = file.read(into, offset, length);
                    position += Math.max(0, count);
                    return count;
                }
            }
        };
    }

    /** The file loses its name before it gets content, so that no end of this process leaves the data behind. */
    private RandomAccessFile drain() {
        try (InputStream in = stream.getInputStream()) {
            File named = Files.createTempFile("cluster-boost-", ".spool").toFile();
            RandomAccessFile file = new RandomAccessFile(named, "rw");
            if (!named.delete()) {
                named.deleteOnExit();
            }
            in.transferTo(Channels.newOutputStream(file.getChannel()));
            return file;
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot read " + FileInput.nameOf(stream) + ": " + failure, failure);
        }
    }
}
