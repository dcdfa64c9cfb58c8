package io.clusterboost.s3.internal.bucket;

import static java.net.HttpURLConnection.HTTP_NOT_IMPLEMENTED;

import io.clusterboost.mapping.internal.storage.Folder;
import io.clusterboost.mapping.internal.storage.StoredFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * The objects under a prefix, stamped with their ETags. A move is a copy and a delete, each on condition of the ETag.
 *
 * @param prefix empty, or ends with a slash
 * @param copyBytes the most that one request copies
 */
record BucketFolder(Bucket bucket, String prefix, long copyBytes) implements Folder {

    /** S3 copies at most 5 GB at a time. */
    static final long COPY_BYTES = 1L << 30;

    @Override
    public String location(String name) {
        return bucket.place(prefix + name);
    }

    @Override
    public StoredFile file(String name) {
        return new BucketFile(bucket, prefix + name);
    }

    @Override
    public List<Entry> list() throws IOException {
        return list(prefix, false);
    }

    @Override
    public List<Entry> listBelow(String folder) throws IOException {
        return list(prefix + folder + "/", true);
    }

    private List<Entry> list(String start, boolean deep) throws IOException {
        return bucket.list(start, deep, key -> true).stream()
                .map(object -> new Entry(object.key().substring(prefix.length()), object.size(), quoted(object.eTag())))
                .toList();
    }

    @Override
    public Optional<Entry> find(String name) throws IOException {
        try {
            StoredFile.State state = file(name).look();
            return Optional.of(new Entry(name, state.size(), quoted(state.version())));
        } catch (NoSuchFileException gone) {
            return Optional.empty();
        }
    }

    @Override
    public boolean move(Entry file, String name) throws IOException {
        try {
            if (!isUnchanged(file)) {
                return false;
            }
            copy(file, prefix + name);
        } catch (NoSuchFileException | StoredFile.ChangedException anotherWasFirst) {
            return false;
        }
        return delete(file);
    }

    private void copy(Entry file, String target) throws IOException {
        String source = prefix + file.name();
        if (file.size() <= copyBytes) {
            bucket.ask(
                    source,
                    s3 -> s3.copyObject(request -> request.sourceBucket(bucket.name())
                            .sourceKey(source)
                            .copySourceIfMatch(file.stamp())
                            .destinationBucket(bucket.name())
                            .destinationKey(target)));
            return;
        }
        try (Upload upload = Upload.begin(bucket, target)) {
            for (long from = 0; from < file.size(); from += copyBytes) {
                upload.addCopy(source, file.stamp(), from, Math.min(file.size(), from + copyBytes));
            }
            upload.complete();
        }
        Upload.abortAll(bucket, target);
    }

    /** It looks first, since some compatible services ignore or refuse a condition here. */
    @Override
    public boolean delete(Entry file) throws IOException {
        try {
            if (!isUnchanged(file)) {
                return false;
            }
            delete(prefix + file.name(), file.stamp());
        } catch (NoSuchFileException | StoredFile.ChangedException anotherWasFirst) {
            return false;
        } catch (IOException failure) {
            if (!(failure.getCause() instanceof S3Exception refusal && refusal.statusCode() == HTTP_NOT_IMPLEMENTED)) {
                throw failure;
            }
            delete(prefix + file.name(), null);
        }
        return true;
    }

    private void delete(String key, @Nullable String version) throws IOException {
        bucket.ask(
                key,
                s3 -> s3.deleteObject(
                        request -> request.bucket(bucket.name()).key(key).ifMatch(version)));
    }

    private boolean isUnchanged(Entry file) throws IOException {
        return find(file.name()).equals(Optional.of(file));
    }

    /** Some services leave the quotes out of a listing. */
    private static String quoted(String eTag) {
        return eTag.startsWith("\"") ? eTag : '"' + eTag + '"';
    }
}
