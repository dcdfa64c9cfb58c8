package io.clusterboost.s3.internal.bucket;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.storage.FileTarget;
import io.clusterboost.mapping.internal.storage.Folder;
import io.clusterboost.mapping.internal.storage.Storage;
import io.clusterboost.mapping.internal.storage.StoredFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.util.StringUtils;
import software.amazon.awssdk.services.s3.S3Client;

/** Locations of the form {@code s3://bucket/key}. As with AWS's own tools, the key is not a URL's path: it is not decoded. */
public final class BucketStorage implements Storage {

    static final String SCHEME = "s3://";

    private static final Pattern LOCATION = Pattern.compile("(?is)s3://([\\w.-]+)(?:/|$)(.*)");

    private record Address(Bucket bucket, String key) {}

    private final Supplier<S3Client> client;

    public BucketStorage(Supplier<S3Client> client) {
        this.client = client;
    }

    @Override
    public boolean serves(String location) {
        return StringUtils.startsWithIgnoreCase(location, "s3:");
    }

    @Override
    public StoredFile file(String location) {
        Address address = ofFile(location);
        return new BucketFile(address.bucket(), address.key());
    }

    @Override
    public boolean isPattern(String location) {
        return !new KeyPattern(parse(location).key()).isLiteral();
    }

    @Override
    public List<StoredFile> list(String pattern) throws IOException {
        Address address = parse(pattern);
        Bucket bucket = address.bucket();
        KeyPattern keys = new KeyPattern(address.key());
        try {
            return bucket.list(keys.prefix(), keys.isDeep(), keys.matcher()).stream()
                    .<StoredFile>map(object -> new BucketFile(bucket, object.key()))
                    .toList();
        } catch (NoSuchFileException missing) {
            throw new BadDataException("The bucket " + bucket.name() + " does not exist.");
        } catch (AccessDeniedException denied) {
            throw new BadDataException("There is no permission to list " + pattern + ": " + denied.getReason(), denied);
        }
    }

    @Override
    public FileTarget target(String location) {
        Address address = ofFile(location);
        return new BucketTarget(address.bucket(), address.key());
    }

    @Override
    public Folder folder(String location) {
        Address address = parse(location);
        String key = address.key();
        return new BucketFolder(
                address.bucket(), key.isEmpty() || key.endsWith("/") ? key : key + "/", BucketFolder.COPY_BYTES);
    }

    private Address ofFile(String location) {
        Address address = parse(location);
        if (address.key().isEmpty() || address.key().endsWith("/")) {
            throw new BadDataException(location + " is a folder, and not the name of a file.");
        }
        return address;
    }

    private Address parse(String location) {
        Matcher parts = LOCATION.matcher(location);
        if (!parts.matches()) {
            // It is not quoted, as someone may have put a secret key before the bucket.
            throw new BadDataException("A location in a bucket has the form s3://bucket/key. The bucket's name takes"
                    + " no wildcard, port or login: the service and the credentials are set under batch.s3.");
        }
        return new Address(new Bucket(parts.group(1), client), parts.group(2));
    }
}
