package io.clusterboost.mapping.internal.storage;

import io.clusterboost.mapping.BadDataException;
import java.net.MalformedURLException;
import java.util.List;
import org.springframework.core.io.UrlResource;

/** Files at web addresses. They have no patterns, since HTTP cannot list a folder. */
final class HttpStorage implements Storage {

    @Override
    public boolean serves(String location) {
        return location.matches("(?is)https?:.*");
    }

    @Override
    public StoredFile file(String location) {
        try {
            return new HttpFile(new UrlResource(location));
        } catch (MalformedURLException malformed) {
            // Neither it nor its cause is quoted, as it may hold a password.
            throw new BadDataException("The web address of a file is malformed.");
        }
    }

    @Override
    public boolean isPattern(String location) {
        return false;
    }

    @Override
    public List<StoredFile> list(String pattern) {
        return List.of(file(pattern));
    }

    @Override
    public FileTarget target(String location) {
        throw new BadDataException(
                "A file cannot be exported to a web address. Export it to a path, and send it on with deliver(...).");
    }

    @Override
    public Folder folder(String location) {
        throw new BadDataException("A web address cannot be listed. Name a folder or a bucket's prefix.");
    }
}
