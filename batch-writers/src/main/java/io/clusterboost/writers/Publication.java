package io.clusterboost.writers;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.ThrowingConsumer;

/** All that a run has committed, for its {@link Sink} to publish. Use it only on the thread that it was given to. */
public interface Publication {

    /** The id under which the chunks were staged. */
    String run();

    /** When the step first began in this job instance, by the clock of the sink's database. Starting over keeps it. */
    Instant began();

    /** How many items were staged. */
    long rows();

    /** The step's named counts and sums. */
    Map<String, BigDecimal> totals();

    /**
     * The rows that were set aside, with their values as the source understood them: a number has a decimal point, and a
     * date is in ISO form. A column is left out if it is sensitive or its value is not certain, so a row with too many or
     * too few fields is empty.
     */
    Stream<Map<String, @Nullable String>> rejectedRows();

    /**
     * Hands over what {@link Sink#stage} returned for the committed items, in the source's order and without the empty
     * arrays. If the step is stopped meanwhile, it ends with an exception that the sink must let pass.
     */
    void forEachChunk(ThrowingConsumer<byte[]> action) throws Exception;

    /**
     * Throws if the step has been stopped or has another manager by now. Call it just before the move that shows the
     * result outside the database.
     */
    void confirm();

    /**
     * Runs the work in one transaction on the sink's database, which also records that the run is published. Through all
     * crashes, restarts and former managers that wake up, that transaction commits only once. A second call within one
     * {@code publish} fails the step.
     */
    void once(ThrowingConsumer<Publication> work) throws Exception;

    /** Gives the step's report a line. */
    void report(String label, String text);
}
