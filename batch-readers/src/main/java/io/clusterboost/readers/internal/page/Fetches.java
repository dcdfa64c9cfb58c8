package io.clusterboost.readers.internal.page;

import io.clusterboost.readers.PageLog;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.function.IntSupplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * Times, observes and logs each fetch.
 *
 * @param kind {@code jdbc}, or the name of a file's format
 */
public record Fetches(ObservationRegistry observations, String kind, String input) {

    private static final Log log = LogFactory.getLog(Fetches.class);

    /** Runs a fetch, which gives its number of rows. */
    public void run(PageLog pages, IntSupplier fetch) {
        Observation.createNotStarted("clusterboost.page", observations)
                .lowCardinalityKeyValue("source", kind)
                .observe(() -> {
                    long started = System.nanoTime();
                    int rows = fetch.getAsInt();
                    long nanos = System.nanoTime() - started;
                    pages.add(rows, nanos);
                    if (rows > 0 && log.isDebugEnabled()) {
                        log.debug(
                                "Read a page of " + rows + " rows from " + input + " in " + nanos / 1_000_000 + " ms");
                    }
                });
    }
}
