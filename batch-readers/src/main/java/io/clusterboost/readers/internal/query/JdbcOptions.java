package io.clusterboost.readers.internal.query;

import io.clusterboost.readers.internal.page.Fetches;
import io.micrometer.observation.ObservationRegistry;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What a user said about a {@code JdbcSource}. It is changed only between being copied and being handed to one. */
public final class JdbcOptions {

    public static final long ALL_ROWS = Long.MAX_VALUE;

    public final DataSource dataSource;
    public final String from;
    public final boolean query;
    public final List<String> conditions = new ArrayList<>();
    public final Map<String, @Nullable Object> parameters = new HashMap<>();
    public List<String> key = List.of();
    public long maxRows = ALL_ROWS;
    public boolean streamed;

    /** 0 where pages size themselves. */
    public int pageSize;

    public int threads = 1;
    public List<String> ignored = List.of();

    /** Whether a stock step reads, for which rows without a key get positions from a {@code KeylessPosition}. */
    public boolean trailed;

    /** Whether the rows get no positions, so that a parallel step commits them all at once. */
    public boolean onePass;

    public SnapshotChoice snapshot = SnapshotChoice.BY_STEP;
    public @Nullable Stamp stamp;
    public @Nullable ZoneId zone;

    public @Nullable String name;

    public ObservationRegistry observations = ObservationRegistry.NOOP;

    public JdbcOptions(DataSource dataSource, String from, boolean query) {
        this.dataSource = dataSource;
        this.from = from;
        this.query = query;
    }

    public JdbcOptions copy() {
        JdbcOptions copy = rewritten(dataSource, text -> text);
        copy.name = name;
        return copy;
    }

    /** All the SQL that the user wrote. */
    public String usersSql() {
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
        copy.snapshot = snapshot;
        copy.stamp = stamp;
        copy.zone = zone;
        copy.name = describe();
        copy.observations = observations;
        return copy;
    }

    public Fetches fetches() {
        return new Fetches(observations, "jdbc", describe());
    }

    public String describe() {
        if (name != null || !query) {
            return name != null ? name : from;
        }
        String oneLine = from.strip().replaceAll("\\s+", " ");
        return "query \"" + (oneLine.length() > 50 ? oneLine.substring(0, 50) + "..." : oneLine) + "\"";
    }
}
