package io.clusterboost.readers;

import io.micrometer.observation.ObservationRegistry;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What a user said about a {@link JdbcSource}. It is changed only between being copied and being handed to one. */
final class JdbcOptions {

    static final long ALL_ROWS = Long.MAX_VALUE;

    final DataSource dataSource;
    final String from;
    final boolean query;
    final List<String> conditions = new ArrayList<>();
    final Map<String, @Nullable Object> parameters = new HashMap<>();
    List<String> key = List.of();
    long maxRows = ALL_ROWS;
    boolean streamed;

    /** 0 where pages size themselves. */
    int pageSize;

    int threads = 1;
    List<String> ignored = List.of();

    /** Whether a stock step reads, for which rows without a key get positions from a {@link Trail}. */
    boolean trailed;

    /** Whether the rows get no positions, so that a parallel step commits them all at once. */
    boolean onePass;

    @Nullable
    ZoneId zone;

    @Nullable
    String name;

    ObservationRegistry observations = ObservationRegistry.NOOP;

    JdbcOptions(DataSource dataSource, String from, boolean query) {
        this.dataSource = dataSource;
        this.from = from;
        this.query = query;
    }

    JdbcOptions copy() {
        JdbcOptions copy = rewritten(dataSource, text -> text);
        copy.name = name;
        return copy;
    }

    /** All the SQL that the user wrote. */
    String usersSql() {
        return (query ? from + "\n" : "") + String.join("\n", conditions);
    }

    /** A copy with other SQL, which messages still describe as it was written. */
    JdbcOptions rewritten(DataSource through, UnaryOperator<String> sql) {
        JdbcOptions copy = new JdbcOptions(through, query ? sql.apply(from) : from, query);
        conditions.stream().map(sql).forEach(copy.conditions::add);
        copy.parameters.putAll(parameters);
        copy.key = key;
        copy.maxRows = maxRows;
        copy.streamed = streamed;
        copy.pageSize = pageSize;
        copy.threads = threads;
        copy.ignored = ignored;
        copy.trailed = trailed;
        copy.onePass = onePass;
        copy.zone = zone;
        copy.name = describe();
        copy.observations = observations;
        return copy;
    }

    Fetches fetches() {
        return new Fetches(observations, "jdbc", describe());
    }

    String describe() {
        if (name != null || !query) {
            return name != null ? name : from;
        }
        String oneLine = from.strip().replaceAll("\\s+", " ");
        return "query \"" + (oneLine.length() > 50 ? oneLine.substring(0, 50) + "..." : oneLine) + "\"";
    }
}
