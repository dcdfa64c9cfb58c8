package io.clusterboost.steps;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.writers.BadItemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/** Takes a run of rows through the processor to the writer, and says where a bad one came from. */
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

    private ItemFlow() {}

    /** @param timeIsUp asked after each item: whether to leave the rest for another chunk */
    static <I, O> Result<I> pass(Feed.Run<I> run, Parts<I, O> parts, BooleanSupplier timeIsUp) {
        List<I> items = run.batch().items();
        List<O> outputs = new ArrayList<>(run.rows());
        int[] origins = new int[run.rows()];
        long started = System.nanoTime();
        try {
            int index = run.from();
            while (index < run.to()) {
                O output = parts.process(items.get(index));
                if (output != null) {
                    origins[outputs.size()] = index;
                    outputs.add(output);
                }
                index++;
                if (timeIsUp.getAsBoolean() && run.endingAt(index).position() != null) {
                    break;
                }
            }
            long processed = System.nanoTime();
            write(outputs, origins, run, parts);
            Feed.Run<I> done = run.endingAt(index);
            Tally time = Tally.ofTime(0, processed - started, System.nanoTime() - processed, 0);
            return new Result<>(done, time.plus(Tally.ofRows(done.rows(), outputs.size(), 0, done.progress())));
        } catch (RuntimeException unchecked) {
            throw unchecked;
        } catch (Exception checked) {
            throw new UserCodeException(checked);
        }
    }

    private static <I, O> void write(List<O> outputs, int[] origins, Feed.Run<I> run, Parts<I, O> parts)
            throws Exception {
        if (outputs.isEmpty()) {
            return;
        }
        try {
            parts.write(outputs);
        } catch (BadItemException bad) {
            throw new BadDataException(
                    run.batch().placeOf(origins[bad.index()]) + ": " + bad.getMessage(), bad.getCause());
        }
    }
}
