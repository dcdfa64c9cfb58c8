package io.clusterboost.steps.internal.call;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.steps.internal.partition.RunContext;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.step.StepExecution;

/**
 * Keeps a run's {@link CallShares} in its row of {@code cb_step_run}. A change is one statement, on condition of the
 * revision that it was derived from, so a node that freezes holds no lock. An earlier step execution finds nothing.
 */
final class CallShareStore {

    record Stored(long revision, CallShares shares) {}

    private static final String LIMIT = "limit";
    private static final String RATE = "rate";
    private static final String CREWS = "crews";
    private static final String COUNTS = "counts";

    private final Sql sql;
    private final String runId;
    private final long epoch;

    CallShareStore(Sql sql, StepExecution execution) {
        this.sql = sql.withTimeout(Duration.ofSeconds(5));
        this.runId = new RunContext(execution).runId().orElseThrow();
        this.epoch = execution.getId();
    }

    Optional<Stored> read() {
        return sql.first(
                "select call_revision, call_shares from cb_step_run where run_id = ? and epoch = ?",
                row -> new Stored(row.getLong(1), decode(row.getString(2))),
                runId,
                epoch);
    }

    /** False if another node has changed the shares meanwhile. */
    boolean replace(Stored expected, CallShares next) {
        return next.equals(expected.shares())
                || sql.update(
                                "update cb_step_run set call_shares = ?, call_revision = ?"
                                        + " where run_id = ? and epoch = ? and coalesce(call_revision, 0) = ?",
                                encode(next),
                                expected.revision() + 1,
                                runId,
                                epoch,
                                expected.revision())
                        == 1;
    }

    private static String encode(CallShares shares) {
        return StoredText.encode(Map.of(
                LIMIT, shares.limit(),
                RATE, shares.perSecond(),
                CREWS,
                        encode(
                                shares.crews(),
                                share -> share.held() + " " + share.wanted() + " "
                                        + StoredText.encode(share.inFlight())),
                COUNTS, encode(shares.counts(), StoredText::encode)));
    }

    private static <V> String encode(Map<String, V> values, Function<V, String> encoder) {
        return StoredText.encode(values.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, value -> encoder.apply(value.getValue()))));
    }

    private static CallShares decode(@Nullable String text) {
        Map<String, String> parts = StoredText.decode(text, Function.identity());
        return new CallShares(
                Integer.parseInt(parts.getOrDefault(LIMIT, "0")),
                Double.parseDouble(parts.getOrDefault(RATE, "0")),
                StoredText.decode(parts.get(CREWS), CallShareStore::shareIn),
                StoredText.decode(parts.get(COUNTS), counts -> StoredText.decode(counts, Long::valueOf)));
    }

    private static CallShares.Share shareIn(String text) {
        String[] parts = text.split(" ", 3);
        return new CallShares.Share(
                Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), StoredText.decode(parts[2], Integer::valueOf));
    }
}
