package io.clusterboost.examples.readers;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.util.Assert;

/** Turns the command line into the properties that choose a job and size it. */
final class Arguments {

    static final String USAGE = """
            Usage: java -jar jdbc-readers.jar paging      [pageSize=10] [maxRows=N]
                                              cursor      [fetchSize=10] [maxRows=N]
                                              multithread [pageSize=10] [threadPoolSize=4] [maxRows=N]""";

    private record Mode(String job, Set<String> options) {}

    private static final Map<String, Mode> MODES = Map.of(
            "paging", new Mode("pagingJob", Set.of("pageSize", "maxRows")),
            "cursor", new Mode("cursorJob", Set.of("fetchSize", "maxRows")),
            "multithread", new Mode("multiThreadJob", Set.of("pageSize", "threadPoolSize", "maxRows")));

    private static final Map<String, String> PROPERTIES = Map.of(
            "pageSize", "batch.page.size",
            "fetchSize", "batch.page.size",
            "threadPoolSize", "batch.thread.pool.size",
            "maxRows", "sample.max-rows");

    private Arguments() {}

    /** @throws IllegalArgumentException for a word that the usage does not allow */
    static Map<String, Object> toProperties(List<String> words) {
        Mode mode = words.isEmpty() ? null : MODES.get(words.get(0));
        Assert.notNull(mode, "Name a reader: paging, cursor or multithread");
        Map<String, Object> properties = new HashMap<>(Map.of("spring.batch.job.name", mode.job()));
        for (String word : words.subList(1, words.size())) {
            String[] pair = word.split("=", 2);
            Assert.isTrue(mode.options().contains(pair[0]), words.get(0) + " does not take " + pair[0]);
            Assert.isTrue(
                    pair.length == 2 && pair[1].matches("[1-9]\\d{0,8}"),
                    pair[0] + " needs a number from 1 to 999999999");
            properties.put(PROPERTIES.get(pair[0]), pair[1]);
        }
        return properties;
    }
}
