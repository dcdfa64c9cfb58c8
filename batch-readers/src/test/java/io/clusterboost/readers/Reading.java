package io.clusterboost.readers;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemStreamReader;

/** Reads sources in the ways that steps do. */
final class Reading {

    private Reading() {}

    /** As a stock step, from the start or from what the context holds. */
    static <T> List<T> all(Source<T> source) {
        return some(source, new ExecutionContext(), Integer.MAX_VALUE);
    }

    /** As a stock step that commits so many items and then ends. */
    static <T> List<T> some(Source<T> source, ExecutionContext context, int count) {
        ItemStreamReader<T> reader = source.reader();
        List<T> items = new ArrayList<>();
        reader.open(context);
        try {
            for (T item; items.size() < count && (item = reader.read()) != null; ) {
                items.add(item);
            }
            reader.update(context);
            return items;
        } catch (RuntimeException failure) {
            throw failure;
        } catch (Exception checked) {
            throw new IllegalStateException(checked);
        } finally {
            reader.close();
        }
    }

    /** As a parallel step on a bad day: it commits parts of batches, reopens and splits at random. */
    static <T> List<T> disturbed(Source<T> source, long seed, int largestBatch) {
        Random random = new Random(seed);
        Plan plan = source.plan(1 + random.nextInt(4), 1);
        List<T> items = new ArrayList<>();
        plan.ranges().forEach(range -> disturbed(source, plan.settings(), range, random, largestBatch, items));
        return items;
    }

    private static <T> void disturbed(
            Source<T> source, String settings, Range range, Random random, int largestBatch, List<T> items) {
        Optional<String> cut = random.nextInt(3) == 0 ? source.split(settings, range, 1, 50) : Optional.empty();
        if (cut.isPresent()) {
            disturbed(source, settings, new Range(range.after(), cut.get()), random, largestBatch, items);
            disturbed(source, settings, new Range(cut.get(), range.through()), random, largestBatch, items);
            return;
        }
        String position = null;
        try (Cursor<T> cursor = source.open(settings, range)) {
            while (position == null) {
                Page<T> batch = cursor.next(1 + random.nextInt(largestBatch), 1 << 20);
                int size = batch.items().size();
                int kept = size > 0 && random.nextBoolean() ? 1 + random.nextInt(size) : size;
                items.addAll(batch.items().subList(0, kept));
                if (kept == size && batch.last()) {
                    return;
                }
                position = kept < size || random.nextBoolean() ? batch.positionAfter(kept - 1) : null;
            }
        }
        disturbed(source, settings, new Range(position, range.through()), random, largestBatch, items);
    }
}
