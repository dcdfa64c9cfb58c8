package io.clusterboost.audit.internal.records;

import io.clusterboost.audit.AuditItem;
import io.clusterboost.ignite.IgniteHolder;
import io.clusterboost.ignite.TaskRun;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.EntryProcessorResult;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.configuration.CacheConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * The record ids of each tracking id, so that reading them takes no scan. Most calls are the only ones of their tracking
 * id, and need no entry: their records' ids follow from it.
 */
public final class AuditIndex {

    /** Makes the change that adds these ids to an entry, or takes them out. */
    public interface Changes {
        EntryProcessor<String, String, Void> of(String ids, boolean adding);
    }

    public static final String SEPARATOR = " ";

    /** How many of a call's nodes have their record looked for without an entry. */
    private static final int POSITIONS = 8;

    private final IgniteHolder holder;
    private final Changes changes;
    private final CacheConfiguration<String, String> configuration;

    /** Backups and expiry are those of the records. */
    @SuppressWarnings("unchecked") // A configuration's type arguments only name what the cache will hold.
    public AuditIndex(IgniteHolder holder, CacheConfiguration<String, ?> ofRecords, Changes changes) {
        this.holder = holder;
        this.changes = changes;
        this.configuration = ((CacheConfiguration<String, String>) ofRecords).setName("clusterAuditIndex");
    }

    /** Adding a record again does no harm. */
    void add(Collection<AuditItem> items) {
        change(items, true);
    }

    public void remove(Collection<AuditItem> items) {
        change(items, false);
    }

    /** Includes ids that no record has. */
    Set<String> idsOf(String trackingId) {
        return Stream.concat(impliedBy(trackingId), split(cache().get(trackingId)))
                .collect(Collectors.toSet());
    }

    public static Stream<String> split(@Nullable String joined) {
        return joined == null ? Stream.empty() : Stream.of(joined.split(SEPARATOR));
    }

    private static Stream<String> impliedBy(String trackingId) {
        return IntStream.range(0, POSITIONS).mapToObj(position -> TaskRun.idOf(trackingId, position, 0));
    }

    private void change(Collection<AuditItem> items, boolean adding) {
        Map<String, EntryProcessor<String, String, Void>> byTrackingId = items.stream()
                .filter(item -> impliedBy(item.trackingId()).noneMatch(item.id()::equals))
                .collect(Collectors.groupingBy(
                        AuditItem::trackingId,
                        Collectors.mapping(
                                AuditItem::id,
                                Collectors.collectingAndThen(
                                        Collectors.joining(SEPARATOR), ids -> changes.of(ids, adding)))));
        if (!byTrackingId.isEmpty()) {
            cache().invokeAll(byTrackingId).values().forEach(EntryProcessorResult::get);
        }
    }

    private IgniteCache<String, String> cache() {
        Ignite ignite = holder.get();
        IgniteCache<String, String> existing = ignite.cache(configuration.getName());
        return existing != null ? existing : ignite.getOrCreateCache(new CacheConfiguration<>(configuration));
    }
}
