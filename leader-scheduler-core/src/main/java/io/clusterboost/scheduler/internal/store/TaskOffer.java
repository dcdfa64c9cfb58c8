package io.clusterboost.scheduler.internal.store;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The tasks that a follower could fire if it led. It keeps this in the store, beside the tasks' records, so that a leader
 * which lacks one of them can make way.
 */
public record TaskOffer(NodeId node, long version, Set<String> tasks) {

    private static final String SUFFIX = " roster";

    static String keyOf(NodeId node) {
        return node.value() + SUFFIX;
    }

    public static boolean isKey(String key) {
        return key.endsWith(SUFFIX);
    }

    static TaskOffer of(FireStore.Entry entry) {
        return new TaskOffer(
                new NodeId(entry.key().substring(0, entry.key().length() - SUFFIX.length())),
                entry.version(),
                entry.text().lines().collect(Collectors.toUnmodifiableSet()));
    }

    public static TaskOffer read(FireStore store, NodeId node) {
        return store.read(List.of(keyOf(node))).stream()
                .findFirst()
                .map(TaskOffer::of)
                .orElse(new TaskOffer(node, FireStore.ABSENT, Set.of()));
    }

    public FireStore.Entry entry() {
        return new FireStore.Entry(keyOf(node), version, String.join("\n", tasks));
    }
}
