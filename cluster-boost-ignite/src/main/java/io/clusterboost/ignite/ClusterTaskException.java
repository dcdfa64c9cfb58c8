package io.clusterboost.ignite;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A call failed on at least one node. The cause is the first node's failure; further ones are suppressed. */
public final class ClusterTaskException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final String places;
    private final LinkedHashMap<String, Throwable> failures;
    private final LinkedHashMap<String, @Nullable Object> results;
    private final String trackingId;

    public ClusterTaskException(
            String subject,
            List<String> places,
            Map<String, Throwable> failures,
            Map<String, ? extends @Nullable Object> results,
            String trackingId) {
        super(
                subject + " failed " + String.join("; ", places),
                failures.values().iterator().next());
        this.places = String.join("; ", places);
        this.failures = new LinkedHashMap<>(failures);
        this.results = new LinkedHashMap<>(results);
        this.trackingId = trackingId;
        failures.values().stream().skip(1).forEach(this::addSuppressed);
    }

    static ClusterTaskException joining(
            String subject, List<ClusterTaskException> parts, Map<String, ? extends @Nullable Object> results) {
        Map<String, Throwable> failures = new LinkedHashMap<>();
        parts.forEach(part -> failures.putAll(part.failures));
        return new ClusterTaskException(
                subject, parts.stream().map(part -> part.places).toList(), failures, results, parts.get(0).trackingId);
    }

    /** By node id: what the task threw, a {@link NodeLeftException}, or a {@code TimeoutException}. */
    public Map<String, Throwable> getFailures() {
        return Collections.unmodifiableMap(failures);
    }

    /** By node id: the results of the nodes where the call succeeded. */
    public Map<String, @Nullable Object> getResults() {
        return Collections.unmodifiableMap(results);
    }

    /** The id under which the call is audited. */
    public String getTrackingId() {
        return trackingId;
    }
}
