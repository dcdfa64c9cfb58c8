package io.clusterboost.s3.internal.bucket;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.storage.FileTarget;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.springframework.util.function.ThrowingConsumer;

/**
 * An object whose draft is a multipart upload, however small it is: unlike a plain put, that can be called off by the
 * node that takes over. S3 lists uploads by their key alone, so a run aborts those of other runs to the same key too. A
 * run that is still in charge then begins again.
 */
record BucketTarget(Bucket bucket, String key) implements FileTarget {

    private static final int MOST_TRIES = 3;

    @Override
    public String name() {
        return new BucketFile(bucket, key).name();
    }

    @Override
    public String place() {
        return bucket.place(key);
    }

    @Override
    public Optional<Path> path() {
        return Optional.empty();
    }

    /** Tries each permission that publishing needs. */
    @Override
    public void check() {
        try {
            Upload.unfinished(bucket, key);
            Upload.begin(bucket, key).close();
        } catch (NoSuchFileException missing) {
            throw new BadDataException("The bucket " + bucket.name() + " does not exist.");
        } catch (AccessDeniedException denied) {
            throw new BadDataException(
                    "There is no permission to write " + place() + ", which takes s3:PutObject,"
                            + " s3:AbortMultipartUpload and s3:ListBucketMultipartUploads: " + denied.getReason(),
                    denied);
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot write " + place() + ": " + failure.getMessage(), failure);
        }
    }

    @Override
    public void publish(String run, ThrowingConsumer<OutputStream> content, Runnable confirm) throws Exception {
        // A manager that was only frozen then finds nothing to complete.
        removeDrafts(run);
        for (int tries = 1; ; tries++) {
            try (Upload upload = Upload.begin(bucket, key)) {
                PartStream parts = new PartStream(upload);
                content.acceptWithException(parts);
                parts.send();
                confirm.run();
                upload.complete();
                break;
            } catch (NoSuchFileException aborted) {
                confirm.run();
                if (tries == MOST_TRIES) {
                    throw aborted;
                }
            }
        }
        // A request that was repeated for want of an answer may have begun two uploads.
        removeDrafts(run);
    }

    @Override
    public void removeDrafts(String run) throws IOException {
        try {
            Upload.abortAll(bucket, key);
        } catch (NoSuchFileException noBucket) {
            // Then it has no uploads.
        }
    }
}
