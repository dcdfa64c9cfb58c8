package io.clusterboost.mapping.internal.storage;

import io.clusterboost.mapping.BadDataException;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.core.io.Resource;
import org.springframework.core.io.UrlResource;

/**
 * Finds the storage that a location names.
 *
 * @param added those that other modules bring, which are asked first
 */
public record Storages(List<Storage> added) {

    public static final Storages BUILT_IN = new Storages(List.of());

    private static final Storage HTTP = new HttpStorage();
    private static final Storage LOCAL = new LocalStorage();

    public Storage of(String location) {
        return Stream.concat(added.stream(), Stream.of(HTTP, LOCAL))
                .filter(storage -> storage.serves(location))
                .findFirst()
                .orElseThrow(
                        () -> new BadDataException(
                                "A location that begins with s3: needs the dependency io.clusterboost:batch-s3. Add it to the application, and use the Readers and Writers that are beans."));
    }

    /** A subclass of {@link UrlResource} may connect in a way of its own, so it is left to do that. */
    public static StoredFile of(Resource resource) {
        return resource instanceof UrlResource web
                        && web.getClass() == UrlResource.class
                        && HTTP.serves(web.getURL().toString())
                ? new HttpFile(web)
                : new ResourceFile(resource);
    }
}
