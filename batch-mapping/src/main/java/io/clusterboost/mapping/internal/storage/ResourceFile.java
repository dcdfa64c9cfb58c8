package io.clusterboost.mapping.internal.storage;

import io.clusterboost.mapping.BadDataException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.springframework.core.io.Resource;

/** A file on a disk, or any other of Spring's resources. It has no version: checksums show a change. */
record ResourceFile(Resource resource) implements StoredFile {

    /** Stock steps have stored positions under the name of a resource that has none. */
    @Override
    public String name() {
        return Objects.requireNonNullElse(resource.getFilename(), "CSV input");
    }

    /** Not a URL, which may hold a password. */
    @Override
    public String place() {
        try {
            return resource.isFile() ? resource.getFile().toString() : name();
        } catch (IOException noFile) {
            return name();
        }
    }

    @Override
    public boolean isRemote() {
        return false;
    }

    @Override
    public State look() throws IOException {
        requireReadable();
        return new State(resource.isOpen() ? -1 : resource.contentLength(), "", resource.isFile());
    }

    @Override
    public InputStream open(long from, long to, String version) throws IOException {
        requireReadable();
        InputStream in = resource.getInputStream();
        try {
            in.skipNBytes(from);
            return in;
        } catch (IOException failure) {
            in.close();
            throw failure;
        }
    }

    private void requireReadable() throws IOException {
        if (!resource.exists()) {
            throw new NoSuchFileException(place());
        }
        // Every node opens a path, and all but the first would wait on a pipe for ever.
        if (resource.isFile() && !resource.getFile().isFile()) {
            throw new BadDataException(
                    place() + " is not a regular file. To read a pipe, open it as an InputStreamResource.");
        }
    }
}
