package io.clusterboost.mapping.internal.shape;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The names that rows share. It remembers answers, so a processor that treats all rows alike matches names once. */
final class NameIndex {

    /** Keys that come from the data could otherwise fill the heap. */
    private static final int MOST_REMEMBERED = 32;

    private final List<String> names;
    private final Map<String, Integer> positions = new ConcurrentHashMap<>();
    private final Map<String, NameIndex> neighbours = new ConcurrentHashMap<>();

    NameIndex(List<String> names) {
        this.names = List.copyOf(names);
    }

    List<String> names() {
        return names;
    }

    int find(@Nullable Object key) {
        if (!(key instanceof String name)) {
            return -1;
        }
        Integer known = positions.get(name);
        return known != null ? known : remember(positions, name, unused -> ColumnNames.indexOf(name, names));
    }

    /** These names without the given one if it is among them, and otherwise with it at the end. */
    NameIndex toggled(String name) {
        NameIndex known = neighbours.get(name);
        return known != null ? known : remember(neighbours, name, this::neighbour);
    }

    private NameIndex neighbour(String name) {
        List<String> changed = new ArrayList<>(names);
        if (!changed.remove(name)) {
            changed.add(name);
        }
        return new NameIndex(changed);
    }

    private <V> V remember(Map<String, V> answers, String name, Function<String, V> answer) {
        boolean room = answers.size() < 2 * names.size() + MOST_REMEMBERED;
        return room ? answers.computeIfAbsent(name, answer) : answer.apply(name);
    }
}
