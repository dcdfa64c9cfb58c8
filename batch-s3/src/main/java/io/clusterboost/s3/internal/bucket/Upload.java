package io.clusterboost.s3.internal.bucket;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.springframework.util.DigestUtils;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.MultipartUpload;

/**
 * One multipart upload. Nothing shows under its key until it is completed, and closing it before that aborts it. Once
 * anybody has aborted it, each request fails with a {@link NoSuchFileException}. Not thread-safe.
 */
final class Upload implements AutoCloseable {

    private final Bucket bucket;
    private final String key;
    private final String id;
    private final List<CompletedPart> parts = new ArrayList<>();
    private boolean completed;

    private Upload(Bucket bucket, String key, String id) {
        this.bucket = bucket;
        this.key = key;
        this.id = id;
    }

    static Upload begin(Bucket bucket, String key) throws IOException {
        String id = bucket.ask(
                        key,
                        s3 -> s3.createMultipartUpload(
                                request -> request.bucket(bucket.name()).key(key)))
                .uploadId();
        return new Upload(bucket, key, id);
    }

    /** Those to exactly this key that are neither completed nor aborted. */
    static List<Upload> unfinished(Bucket bucket, String key) throws IOException {
        return bucket.ask(
                key,
                s3 ->
                        s3
                                .listMultipartUploadsPaginator(
                                        request -> request.bucket(bucket.name()).prefix(key))
                                .uploads()
                                .stream()
                                .filter(upload -> upload.key().equals(key))
                                .map(MultipartUpload::uploadId)
                                .map(id -> new Upload(bucket, key, id))
                                .toList());
    }

    static void abortAll(Bucket bucket, String key) throws IOException {
        for (Upload upload : unfinished(bucket, key)) {
            upload.close();
        }
    }

    int parts() {
        return parts.size();
    }

    void add(byte[] bytes, int length) throws IOException {
        String md5 =
                Base64.getEncoder().encodeToString(DigestUtils.md5Digest(new ByteArrayInputStream(bytes, 0, length)));
        RequestBody body = RequestBody.fromContentProvider(
                () -> new ByteArrayInputStream(bytes, 0, length), length, "application/octet-stream");
        added(bucket.ask(
                        key,
                        s3 -> s3.uploadPart(
                                request -> request.bucket(bucket.name())
                                        .key(key)
                                        .uploadId(id)
                                        .partNumber(parts.size() + 1)
                                        .contentMD5(md5),
                                body))
                .eTag());
    }

    /** Has the service copy a part from one version of another object in the bucket. */
    void addCopy(String source, String version, long from, long to) throws IOException {
        added(bucket.ask(
                        source,
                        s3 -> s3.uploadPartCopy(request -> request.sourceBucket(bucket.name())
                                .sourceKey(source)
                                .copySourceIfMatch(version)
                                .copySourceRange("bytes=" + from + "-" + (to - 1))
                                .destinationBucket(bucket.name())
                                .destinationKey(key)
                                .uploadId(id)
                                .partNumber(parts.size() + 1)))
                .copyPartResult()
                .eTag());
    }

    private void added(String eTag) {
        parts.add(
                CompletedPart.builder().partNumber(parts.size() + 1).eTag(eTag).build());
    }

    void complete() throws IOException {
        bucket.ask(
                key,
                s3 -> s3.completeMultipartUpload(request ->
                        request.bucket(bucket.name()).key(key).uploadId(id).multipartUpload(all -> all.parts(parts))));
        completed = true;
    }

    @Override
    public void close() throws IOException {
        if (completed) {
            return;
        }
        // The SDK sends nothing for a thread that has been interrupted.
        boolean interrupted = Thread.interrupted();
        try {
            bucket.ask(
                    key,
                    s3 -> s3.abortMultipartUpload(
                            request -> request.bucket(bucket.name()).key(key).uploadId(id)));
        } catch (NoSuchFileException gone) {
            // Somebody else has aborted it.
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
