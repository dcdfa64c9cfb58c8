package io.clusterboost.audit;

import io.clusterboost.audit.internal.records.AuditIndex;
import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.MutableEntry;
import org.jspecify.annotations.Nullable;

/**
 * Adds record ids to one tracking id's entry, or takes them out, on the node that holds the entry. Nodes of release 0.1.0 know this class by its name, so it must not be moved or renamed.
 */
final class IndexChange implements EntryProcessor<String, String, Void>, Serializable {

    /** The newest records that one tracking id finds. */
    static final int MOST_IDS = 10_000;

    private static final long serialVersionUID = 1L;

    private final String ids;
    private final boolean adding;

    IndexChange(String ids, boolean adding) {
        this.ids = ids;
        this.adding = adding;
    }

    @Override
    public @Nullable Void process(MutableEntry<String, String> entry, Object... arguments) {
        Set<String> after = AuditIndex.split(entry.getValue()).collect(Collectors.toCollection(LinkedHashSet::new));
        AuditIndex.split(ids).forEach(adding ? after::add : after::remove);
        if (after.isEmpty()) {
            entry.remove();
        } else {
            entry.setValue(after.stream()
                    .skip(Math.max(0, after.size() - MOST_IDS))
                    .collect(Collectors.joining(AuditIndex.SEPARATOR)));
        }
        return null;
    }
}
