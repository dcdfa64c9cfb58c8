package io.clusterboost.s3.internal.bucket;

import io.clusterboost.mapping.internal.storage.StoredFile;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Sends the requests for one bucket, and turns their failures into those of files. */
record Bucket(String name, Supplier<S3Client> client) {

    String place(String key) {
        return BucketStorage.SCHEME + name + "/" + key;
    }

    /** The client has already repeated what was throttled or went unanswered. */
    <T> T ask(String key, Function<S3Client, T> request) throws IOException {
        try {
            return request.apply(client.get());
        } catch (S3Exception refusal) {
            IOException failure = switch (refusal.statusCode()) {
                case 404 -> new NoSuchFileException(place(key), null, refusal.getMessage());
                case 401, 403 -> new AccessDeniedException(place(key), null, refusal.getMessage());
                case 412, 416 -> new StoredFile.ChangedException();
                default -> new IOException(refusal.getMessage());
            };
            failure.initCause(refusal);
            throw failure;
        } catch (AbortedException interrupted) {
            throw new InterruptedIOException();
        } catch (SdkException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
    }

    /**
     * Goes through all pages. It leaves out the empty objects that consoles make to stand for folders.
     *
     * @param deep whether to look into the folders below the prefix
     */
    List<S3Object> list(String prefix, boolean deep, Predicate<String> wanted) throws IOException {
        return ask(
                prefix,
                s3 -> s3
                        .listObjectsV2Paginator(request -> request.bucket(name)
                                .prefix(prefix)
                                .delimiter(deep ? null : "/")
                                .encodingType(EncodingType.URL))
                        .contents()
                        .stream()
                        .filter(object -> !object.key().endsWith("/") && wanted.test(object.key()))
                        .sorted(Comparator.comparing(S3Object::key))
                        .toList());
    }
}
