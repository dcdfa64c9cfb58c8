package io.clusterboost.audit;

import io.clusterboost.ignite.IgniteHolder;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.configuration.CacheConfiguration;

/** The record ids of each tracking id, so that reading them takes no scan. */
final class AuditIndex {

    private final IgniteHolder holder;
    private final CacheConfiguration<String, String> configuration;

    /** Backups and expiry are those of the records. */
    @SuppressWarnings("unchecked") // A configuration's type arguments only name what the cache will hold.
    AuditIndex(IgniteHolder holder, CacheConfiguration<String, ?> ofRecords) {
        this.holder = holder;
        this.configuration = ((CacheConfiguration<String, String>) ofRecords).setName("clusterAuditIndex");
    }

    /** Adding a record again does no harm. */
    void add(Collection<AuditItem> items) {
        change(items, true);
    }

    void remove(Collection<AuditItem> items) {
        change(items, false);
    }

    Set<String> idsOf(String trackingId) {
        return IndexChange.split(cache().get(trackingId)).collect(Collectors.toSet());
    }

    private void change(Collection<AuditItem> items, boolean adding) {
        Map<String, IndexChange> changes = items.stream()
                .collect(Collectors.groupingBy(
                        AuditItem::trackingId,
                        Collectors.mapping(
                                AuditItem::id,
                                Collectors.collectingAndThen(
                                        Collectors.joining(), ids -> new IndexChange(ids, adding)))));
        if (!changes.isEmpty()) {
            cache().invokeAll(changes).values().forEach(javax.cache.processor.EntryProcessorResult::get);
        }
    }

    private IgniteCache<String, String> cache() {
        Ignite ignite = holder.get();
        IgniteCache<String, String> existing = ignite.cache(configuration.getName());
        return existing != null ? existing : ignite.getOrCreateCache(new CacheConfiguration<>(configuration));
    }
}
