package io.clusterboost.steps.internal.stock;

import io.clusterboost.jdbc.internal.batch.BatchInternals;
import io.clusterboost.writers.DatabaseWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ItemStream;
import org.springframework.core.io.Resource;

/** Looks inside stock readers and writers, which have no getters for what they wrap or read. */
public final class StockParts {

    private StockParts() {}

    /** The part, and all that it delegates to. Call within the step's scope. */
    public static Stream<Object> unwrapped(Object part) {
        Object actual = Scopes.targetOf(part);
        return Stream.concat(
                Stream.of(actual), BatchInternals.delegatesOf(actual).flatMap(StockParts::unwrapped));
    }

    /** The files that a reader reads. One that has several hands them to its delegate in turn. */
    static List<Resource> filesOf(Object reader) {
        List<Resource> several = resources(reader, BatchInternals::resourcesOf);
        return several.isEmpty() ? resources(reader, BatchInternals::resourceOf) : several;
    }

    private static List<Resource> resources(Object reader, Function<Object, Stream<Object>> held) {
        return unwrapped(reader)
                .flatMap(held)
                .filter(Resource.class::isInstance)
                .map(Resource.class::cast)
                .sorted(Comparator.comparing(file -> String.valueOf(file.getFilename())))
                .toList();
    }

    /** Spring Batch's interfaces tell nothing of a writer's database, so this is where a step learns if it has ours. */
    public static Optional<DatabaseWriter<?>> asDatabaseWriter(Object part) {
        return Scopes.targetOf(part) instanceof DatabaseWriter<?> ours ? Optional.of(ours) : Optional.empty();
    }

    /** Our own writers are streams only so that a stock step makes them look their target up. */
    public static boolean keepsState(@Nullable Object part) {
        return part instanceof ItemStream && asDatabaseWriter(part).isEmpty();
    }
}
