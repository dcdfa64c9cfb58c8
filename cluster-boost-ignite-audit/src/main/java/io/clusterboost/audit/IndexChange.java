package io.clusterboost.audit;

import java.io.Serializable;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.MutableEntry;
import org.jspecify.annotations.Nullable;

/** Adds record ids to one tracking id's entry, or takes them out, on the node that holds the entry. */
final class IndexChange implements EntryProcessor<String, String, Void>, Serializable {

    /** The newest records that one tracking id finds. */
    static final int MOST_IDS = 10_000;

    /** The ids are UUIDs, joined with nothing between them. */
    static final int ID_LENGTH = 36;

    private static final long serialVersionUID = 1L;

    private final String ids;
    private final boolean adding;

    IndexChange(String ids, boolean adding) {
        this.ids = ids;
        this.adding = adding;
    }

    static Stream<String> split(@Nullable String joined) {
        return joined == null
                ? Stream.empty()
                : IntStream.range(0, joined.length() / ID_LENGTH)
                        .mapToObj(i -> joined.substring(i * ID_LENGTH, (i + 1) * ID_LENGTH));
    }

    @Override
    public @Nullable Void process(MutableEntry<String, String> entry, Object... arguments) {
        String before = Objects.requireNonNullElse(entry.getValue(), "");
        String after = adding ? before + ids : without(before);
        if (after.isEmpty()) {
            entry.remove();
        } else {
            entry.setValue(after.substring(Math.max(0, after.length() - MOST_IDS * ID_LENGTH)));
        }
        return null;
    }

    private String without(String joined) {
        Set<String> unwanted = split(ids).collect(Collectors.toSet());
        return split(joined).filter(id -> !unwanted.contains(id)).collect(Collectors.joining());
    }
}
