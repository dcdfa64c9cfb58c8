package io.clusterboost.s3.internal.bucket;

import io.clusterboost.mapping.internal.storage.Download;
import io.clusterboost.mapping.internal.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

/** An object, whose version is its ETag. */
record BucketFile(Bucket bucket, String key) implements StoredFile {

    @Override
    public String name() {
        return key.substring(key.lastIndexOf('/') + 1);
    }

    @Override
    public String place() {
        return bucket.place(key);
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    /** A bucket serves many ranges at once, and its objects may be larger than a node's disk. */
    @Override
    public boolean isWorthCopying() {
        return false;
    }

    @Override
    public State look() throws IOException {
        HeadObjectResponse head = bucket.ask(
                key,
                s3 -> s3.headObject(request -> request.bucket(bucket.name()).key(key)));
        return new State(head.contentLength(), Objects.requireNonNullElse(head.eTag(), ""), true);
    }

    @Override
    public InputStream open(long from, long to, String version) throws IOException {
        ResponseInputStream<GetObjectResponse> first = get(from, to, version);
        GetObjectResponse answer = first.response();
        String range = answer.contentRange();
        State state = new State(
                range == null ? answer.contentLength() : Long.parseLong(range.substring(range.indexOf('/') + 1)),
                Objects.requireNonNullElse(answer.eTag(), version),
                true);
        return new Download(first, state, from, to, at -> get(at, to, state.version()));
    }

    private ResponseInputStream<GetObjectResponse> get(long from, long to, String version) throws IOException {
        // An empty object has no range.
        boolean whole = from == 0 && to == END;
        ResponseInputStream<GetObjectResponse> body = bucket.ask(
                key,
                s3 -> s3.getObject(request -> request.bucket(bucket.name())
                        .key(key)
                        .range(whole ? null : "bytes=" + from + "-" + (to == END ? "" : to - 1))
                        .ifMatch(version.isEmpty() ? null : version)));
        // Not every compatible service heeds both headers.
        if (!version.isEmpty() && !version.equals(body.response().eTag())) {
            body.abort();
            throw new ChangedException();
        }
        if (from > 0 && !String.valueOf(body.response().contentRange()).startsWith("bytes " + from + "-")) {
            body.abort();
            throw new IOException("the service sent another range than was asked for");
        }
        return body;
    }
}
