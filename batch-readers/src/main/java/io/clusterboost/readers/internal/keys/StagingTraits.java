package io.clusterboost.readers.internal.keys;

import io.clusterboost.mapping.internal.storage.StoredFile;
import io.clusterboost.readers.Source;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What a step needs in order to copy the files of a source that is {@code staged()}, and to have the copies read.
 *
 * @param originals looks for the files on this node
 * @param reading gives the source that reads the copies, and the originals for as long as there are none
 */
public record StagingTraits<T>(
        Supplier<List<StoredFile>> originals, Function<Supplier<Optional<List<StoredFile>>>, Source<T>> reading) {

    public static final String NEEDS_PARALLEL_STEP =
            "staged() needs a parallel step that reads the source itself. Leave it out where you call reader().";
}
