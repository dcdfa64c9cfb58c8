package io.clusterboost.readers.internal.blocks;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.storage.Storage;
import io.clusterboost.mapping.internal.storage.Storages;
import io.clusterboost.mapping.internal.storage.StoredFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.core.io.Resource;
import org.springframework.util.StringUtils;

/** Makes one node's inputs, which share their copies of remote files. Thread-safe. */
public final class FileInputs {

    private final Storages storages;
    private final Map<Object, LocalCopy> copies = new ConcurrentHashMap<>();

    public FileInputs(Storages storages) {
        this.storages = storages;
    }

    /** A stream that can be read only once is copied, so that it can be planned first and then loaded. */
    public FileInput of(Resource resource) {
        return of(resource.isOpen() ? new LocalCopy(Storages.of(resource)) : Storages.of(resource));
    }

    public FileInput of(String location) {
        Storage storage = storages.of(location);
        if (!storage.isPattern(location)) {
            return of(storage.file(location));
        }
        return new FileInput(StringUtils.getFilename(location), true, () -> matching(storage, location), this);
    }

    private FileInput of(StoredFile file) {
        return new FileInput(file.name(), false, () -> List.of(kept(file)), this);
    }

    /**
     * The copy that this node has of this content, or else this one. A step may build its source many times.
     *
     * @param blocks stand for the content
     */
    public StoredFile shared(StoredFile file, List<Block> blocks) {
        if (file instanceof StreamedFile streamed) {
            streamed.dropStart();
        }
        if (!(file instanceof LocalCopy copy) || !file.isRemote()) {
            return file;
        }
        Object key = List.of(file.place(), blocks);
        copy.onExpiry(() -> copies.remove(key, copy));
        if (copy.isWhole()) {
            copies.put(key, copy);
        }
        return copies.computeIfAbsent(key, absent -> copy);
    }

    private static List<StoredFile> matching(Storage storage, String pattern) {
        try {
            List<StoredFile> found = storage.list(pattern);
            if (found.isEmpty()) {
                throw new BadDataException("No file matches " + pattern + ".");
            }
            return found.stream().map(FileInputs::kept).toList();
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot list " + pattern + ": " + failure.getMessage(), failure);
        }
    }

    private static StoredFile kept(StoredFile file) {
        if (!file.isRemote()) {
            return file;
        }
        return file.isWorthCopying() ? new LocalCopy(file) : new StreamedFile(file);
    }
}
