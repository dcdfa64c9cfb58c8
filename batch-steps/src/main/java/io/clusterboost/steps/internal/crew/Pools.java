package io.clusterboost.steps.internal.crew;

import io.clusterboost.jdbc.SetupException;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import javax.sql.DataSource;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadataProvider;

/** The application's connection pools, of which a step may use any or none. */
public record Pools(List<Pool> all) {

    record Pool(String beanName, DataSource dataSource, int size) {}

    /** What HikariCP makes of a maximum size that is not set, once it starts. */
    private static final int DEFAULT_SIZE = 10;

    public static Pools of(ListableBeanFactory beans, List<DataSourcePoolMetadataProvider> providers) {
        return new Pools(beans.getBeansOfType(DataSource.class).entrySet().stream()
                // No worker borrows from the pool for heartbeats.
                .filter(bean -> !bean.getKey().equals("leaseDataSource"))
                .flatMap(bean -> providers.stream()
                        .map(provider -> provider.getDataSourcePoolMetadata(bean.getValue()))
                        .filter(Objects::nonNull)
                        .map(pool -> Objects.requireNonNullElse(pool.getMax(), 0))
                        .map(size -> new Pool(bean.getKey(), bean.getValue(), size < 1 ? DEFAULT_SIZE : size)))
                .toList());
    }

    /** No step can work on a pool of one, so that has no say in how many slots there are. */
    public OptionalInt smallestUsable() {
        return all.stream().mapToInt(Pool::size).filter(size -> size > 1).min();
    }

    /** How many connections can be kept out of a pool while that many workers still get two each in turn; at least one. */
    public int spareIn(DataSource used, int slots) {
        return all.stream()
                .filter(pool -> pool.dataSource().equals(used))
                .mapToInt(pool -> Math.max(1, Math.min(slots, pool.size() - slots - 1)))
                .findFirst()
                .orElse(slots);
    }

    /** Throws a {@link SetupException} if that many workers could each hold a connection while waiting for another. */
    public void requireRoom(DataSource used, int slots) {
        for (Pool pool : all) {
            if (pool.dataSource().equals(used) && slots >= pool.size()) {
                throw new SetupException(
                        ("A connection pool of %d is too small for %s: workers could wait for each other for ever."
                                        + " The pool is the bean '%s'.")
                                .formatted(
                                        pool.size(),
                                        slots == 1 ? "a parallel step" : slots + " slots",
                                        pool.beanName()),
                        "Raise the pool's maximum size to %d%s."
                                .formatted(Slots.connectionsFor(slots), slots == 1 ? "" : ", or lower batch.slots"));
            }
        }
    }
}
