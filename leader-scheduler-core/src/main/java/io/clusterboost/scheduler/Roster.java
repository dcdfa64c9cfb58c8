package io.clusterboost.scheduler;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The tasks that a follower could fire if it led. It keeps this in the store, beside the tasks' records, so that a leader
 * which lacks one of them can make way.
 */
record Roster(NodeId node, long version, Set<String> tasks) {

    private static final String SUFFIX = " roster";

    static String keyOf(NodeId node) {
        return node.value() + SUFFIX;
    }

    static boolean isKey(String key) {
        return key.endsWith(SUFFIX);
    }

    static Roster of(FireStore.Entry entry) {
        return new Roster(
                new NodeId(entry.key().substring(0, entry.key().length() - SUFFIX.length())),
                entry.version(),
                entry.text().lines().collect(Collectors.toUnmodifiableSet()));
    }

    static Roster read(FireStore store, NodeId node) {
        return store.read(List.of(keyOf(node))).stream()
                .findFirst()
                .map(Roster::of)
                .orElse(new Roster(node, FireStore.ABSENT, Set.of()));
    }

    FireStore.Entry entry() {
        return new FireStore.Entry(keyOf(node), version, String.join("\n", tasks));
    }
}
