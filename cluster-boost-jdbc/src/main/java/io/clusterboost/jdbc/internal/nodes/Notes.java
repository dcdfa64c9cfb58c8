package io.clusterboost.jdbc.internal.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** What a node tells the others with each heartbeat, as {@code name=value&name=value}. Thread-safe. */
final class Notes {

    /** The width of the column. */
    private static final int LONGEST = 2000;

    private static final Log log = LogFactory.getLog(Notes.class);

    private final Map<String, Supplier<String>> sources = new ConcurrentHashMap<>();

    void put(String name, Supplier<String> value) {
        sources.put(name, value);
    }

    void remove(String name) {
        sources.remove(name);
    }

    /** A note that fails or does not fit is left out, the longest first, since it must not cost the node its lease. */
    String text() {
        List<String> pairs = new ArrayList<>();
        sources.forEach((name, value) -> {
            try {
                pairs.add(name + "=" + URLEncoder.encode(value.get(), UTF_8));
            } catch (RuntimeException failure) {
                log.debug("The heartbeat goes without the note " + name, failure);
            }
        });
        pairs.sort(Comparator.comparingInt(String::length));
        while (String.join("&", pairs).length() > LONGEST) {
            pairs.remove(pairs.size() - 1);
        }
        return String.join("&", pairs);
    }

    static Optional<String> find(@Nullable String text, String name) {
        return Stream.ofNullable(text)
                .flatMap(all -> Stream.of(all.split("&")))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                .findFirst();
    }
}
