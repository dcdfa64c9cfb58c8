package io.clusterboost.steps.internal.jpa;

import io.clusterboost.jdbc.internal.columns.KeyColumn;
import io.clusterboost.jdbc.internal.connections.ThreadRouting;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.mapping.Terms;
import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.PageLog;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.keys.Distinction;
import io.clusterboost.readers.internal.keys.SourceTraits;
import io.clusterboost.steps.EntitySource;
import jakarta.persistence.OptimisticLockException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.orm.jpa.EntityManagerFactoryInfo;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.CollectionUtils;

/** Plans and reads an {@link EntitySource} through its query. */
public record JpaSource<T>(EntityQuery<T> given, boolean isLive) implements EntitySource<T>, SourceTraits<T> {

    /** A guess at the heap that an entity takes with its snapshot and its associations. */
    private static final long ENTITY_BYTES = 4 << 10;

    private static final long FEWEST_ROWS = 1000;

    @Override
    public JpaSource<T> where(String condition, Map<String, ?> parameters) {
        return new JpaSource<>(given.where(condition, parameters), isLive);
    }

    @Override
    public JpaSource<T> fetch(String... associations) {
        return new JpaSource<>(given.fetching(List.of(associations)), isLive);
    }

    @Override
    public JpaSource<T> readOnly() {
        return new JpaSource<>(given.readOnly(), isLive);
    }

    @Override
    public JpaSource<T> live() {
        return new JpaSource<>(given, true);
    }

    @Override
    public boolean lacksSnapshot() {
        return !isLive;
    }

    @Override
    public Optional<Object> entityManagerFactory() {
        return Optional.of(given.factory());
    }

    @Override
    public boolean changesEntities() {
        return !given.isReadOnly();
    }

    @Override
    public String describe() {
        return given.name();
    }

    @Override
    public Plan plan(int partitions) {
        return plan(partitions, FEWEST_ROWS);
    }

    @Override
    public Plan plan(int partitions, long fewestRows) {
        String settings = given.clockNow();
        EntityQuery<T> query = given.stoppedAt(settings);
        long rows = query.count(Range.ALL);
        // Entities that come later are left out, so that a step ends however many it adds.
        String end = query.lastPosition().orElse(null);
        if (end == null) {
            return new Plan(settings, List.of(), 0);
        }
        long count = Math.max(1, Math.min(partitions, rows / Math.max(1, fewestRows)));
        List<String> cuts = new ArrayList<>();
        while (cuts.size() < count - 1) {
            Optional<String> cut = query.positionOfRow(new Range(CollectionUtils.lastElement(cuts), end), rows / count);
            if (cut.isEmpty()) {
                break;
            }
            cuts.add(cut.get());
        }
        return new Plan(settings, Range.between(cuts, end), rows);
    }

    /** JPQL cannot count up to a limit, so this halves its guess until the range is twice as long. */
    @Override
    public Optional<String> split(String settings, Range range, long keepAtLeast, long keepAtMost) {
        EntityQuery<T> query = given.stoppedAt(settings);
        for (long keep = keepAtMost; keep >= Math.max(1, keepAtLeast); keep /= 2) {
            if (query.positionOfRow(range, keep + keep / 2 + 1).isPresent()) {
                return query.positionOfRow(range, keep);
            }
        }
        return Optional.empty();
    }

    @Override
    public Terms terms(String settings) {
        return given.terms();
    }

    @Override
    public Cursor<T> open(String settings, Range range) {
        EntityQuery<T> query = given.stoppedAt(settings);
        return new Cursor<>() {

            private Range rest = range;

            @Override
            public Page<T> next(int maxRows, long maxBytes) {
                int wanted = (int) Math.max(1, Math.min(maxRows, maxBytes / ENTITY_BYTES));
                long started = System.nanoTime();
                EntityQuery.Page<T> page = query.page(rest, wanted);
                List<T> items = page.entities();
                // Taken now, as a processor could change an id.
                List<Map<String, Object>> ids = items.stream().map(query::idOf).toList();
                rest = ids.isEmpty() ? rest : new Range(StoredText.encode(ids.get(ids.size() - 1)), rest.through());
                return new EntityPage<>(
                        describe(),
                        items,
                        ids,
                        page.last(),
                        new PageLog().add(items.size(), System.nanoTime() - started));
            }
        };
    }

    @Override
    public Distinction distinctIn(String settings, List<KeyColumn> key, boolean renamed) {
        List<Distinction.Part> id = given.idParts().entrySet().stream()
                .map(part -> new Distinction.Part(part.getKey(), part.getValue(), ""))
                .toList();
        return Distinction.byKey(describe(), List.copyOf(given.idParts().keySet()), id, key, renamed);
    }

    @Override
    public ItemStreamReader<T> reader() {
        throw new IllegalStateException("A source of entities serves a parallel step. In a stock step its pages would"
                + " outlive their transactions: use JpaPagingItemReader there.");
    }

    @Override
    public SourceTraits<T> traits() {
        return this;
    }

    @Override
    public Source<T> source() {
        return this;
    }

    @Override
    public boolean readsInTransaction() {
        return true;
    }

    @Override
    public boolean mayGrowBy(Object item, Object output) {
        return given.isAnother(item, output) && !given.hasIdentityColumn();
    }

    @Override
    public boolean mayGrowWith(Table table) {
        return given.mayBeStoredIn(table.name()) && !given.hasIdentityColumn();
    }

    @Override
    public boolean joinsTransaction() {
        return TransactionSynchronizationManager.getResource(given.factory()) instanceof EntityManagerHolder holder
                && holder.getEntityManager().isJoinedToTransaction();
    }

    @Override
    public boolean mayBeIn(DataSource database) {
        DataSource own = given.factory() instanceof EntityManagerFactoryInfo info ? info.getDataSource() : null;
        return own == null || ThreadRouting.address(own).equals(ThreadRouting.address(database));
    }

    @Override
    public long count(String settings, Range range) {
        return given.stoppedAt(settings).count(range);
    }

    @Override
    public boolean isConflict(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause ->
                        cause instanceof OptimisticLockException || cause instanceof OptimisticLockingFailureException);
    }

    private record EntityPage<T>(String name, List<T> items, List<Map<String, Object>> ids, boolean last, PageLog pages)
            implements Page<T> {

        @Override
        public String positionAfter(int index) {
            return StoredText.encode(ids.get(index));
        }

        @Override
        public @Nullable Object valueOf(int index, String column) {
            return ids.get(index).get(column);
        }

        @Override
        public String placeOf(int index) {
            return name + ", "
                    + ids.get(index).entrySet().stream()
                            .map(part -> part.getKey() + " = " + part.getValue())
                            .collect(Collectors.joining(", "));
        }

        /** An entity's other attributes may be lazy or half changed, and stay in its table anyway. */
        @Override
        public Map<String, @Nullable String> fieldsOf(int index) {
            return StoredText.decode(positionAfter(index));
        }
    }
}
