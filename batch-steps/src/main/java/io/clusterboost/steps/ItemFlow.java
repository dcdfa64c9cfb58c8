package io.clusterboost.steps;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** Takes a run of rows through the processor to the writer. */
final class ItemFlow {

    /** The rows that went through, which may be fewer than were offered. */
    record Result<I>(Feed.Run<I> run, Tally tally) {}

    /** Carries a checked exception of the user's code through the transaction callback. */
    static final class UserCodeException extends RuntimeException {

        private static final long serialVersionUID = 1L;

        UserCodeException(Exception cause) {
            super(cause);
        }

        Throwable original() {
            return Objects.requireNonNull(getCause());
        }
    }

    private static final Log log = LogFactory.getLog(ItemFlow.class);

    private ItemFlow() {}

    /** After each item, asks whether the time is up, and if so leaves the rest for another chunk. */
    static <I, O> Result<I> pass(Feed.Run<I> run, Parts<I, O> parts, BooleanSupplier timeIsUp) {
        Listeners<I, O> listeners = parts.listeners();
        List<O> outputs = new ArrayList<>(run.rows());
        try {
            if (run.rows() > 0) {
                listeners.beforeChunk(run.batch().items().subList(run.from(), run.to()));
            }
            Result<I> result = pass(run, parts, timeIsUp, outputs);
            if (run.rows() > 0) {
                listeners.afterChunk(outputs);
            }
            return result;
        } catch (ChunkLoop.Interrupted interrupted) {
            throw interrupted;
        } catch (Exception failure) {
            listeners.chunkFailed(failure, outputs);
            throw failure instanceof RuntimeException unchecked ? unchecked : new UserCodeException(failure);
        }
    }

    private static <I, O> Result<I> pass(Feed.Run<I> run, Parts<I, O> parts, BooleanSupplier timeIsUp, List<O> outputs)
            throws Exception {
        Screen<I, O> screen = parts.screen();
        Totalling totals = new Totalling(parts.totals(), run);
        List<I> items = run.batch().items();
        int[] origins = new int[run.rows()];
        boolean tracing = log.isTraceEnabled();
        long started = System.nanoTime();
        int index = run.from();
        while (index < run.to()) {
            if (tracing) {
                log.trace("Processing " + run.batch().placeOf(index));
            }
            totals.note(index, items.get(index), true);
            O output = screen.process(run.batch(), index);
            if (output != null) {
                totals.note(index, output, false);
                origins[outputs.size()] = index;
                outputs.add(output);
            }
            index++;
            if (timeIsUp.getAsBoolean() && run.endingAt(index).position() != null) {
                break;
            }
        }
        long processed = System.nanoTime();
        Feed.Run<I> done = run.endingAt(index);
        Map<Integer, Reject.Stage> rejects = screen.write(done, outputs, origins);
        RejectCounts rejected = RejectCounts.of(rejects.values());
        Tally time = Tally.ofTime(0, processed - started, System.nanoTime() - processed, 0);
        // A reject that was known beforehand never became an output.
        long refused = rejects.isEmpty()
                ? 0
                : Arrays.stream(origins, 0, outputs.size())
                        .filter(rejects::containsKey)
                        .count();
        Tally rows = parts.recount(Tally.ofRows(done.rows(), outputs.size() - refused, 0, done.progress()));
        return new Result<>(
                done,
                time.plus(rows).plus(Tally.ofRejects(rejected)).plus(Tally.ofTotals(totals.without(rejects.keySet()))));
    }
}
