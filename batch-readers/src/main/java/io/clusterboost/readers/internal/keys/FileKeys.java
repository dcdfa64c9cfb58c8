package io.clusterboost.readers.internal.keys;

import io.clusterboost.jdbc.internal.columns.KeyColumn;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.internal.blocks.Block;
import io.clusterboost.readers.internal.file.PlannedFile;
import io.clusterboost.readers.internal.file.PlannedFiles;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds out whether files have each key only once, by the target's equality. Keys that ascend need no memory, and small numbers
 * a bit each. Others are kept as fingerprints, a share of them in each pass. Two keys with one fingerprint only cost the step its speed.
 *
 * @param mostAtOnce how many fingerprints one pass may keep
 */
public record FileKeys(PlannedFiles files, String name, List<KeyColumn> key, long mostAtOnce) {

    private static final int MOST_PASSES = 16;

    /** Some blocks of one file, which one thread scans. */
    private record Stretch(PlannedFile file, List<Block> blocks) {}

    private static final class Ascent implements KeyScanner.Visitor {
        private long first = Long.MAX_VALUE;
        private long last = Long.MIN_VALUE;

        @Override
        public boolean accepts(long fingerprint) {
            boolean ascends = fingerprint > last;
            first = Math.min(first, fingerprint);
            last = fingerprint;
            return ascends;
        }
    }

    /** A bit for each key. Most keys are small numbers, and a thread's own bits stay in its processor's cache. */
    private static final class SmallNumbers implements KeyScanner.Visitor {
        private final BitSet seen = new BitSet();
        private final int bound;
        private boolean distinct = true;

        SmallNumbers(int bound) {
            this.bound = bound;
        }

        @Override
        public boolean accepts(long fingerprint) {
            distinct &= fingerprint >= 0 && fingerprint < bound && !seen.get((int) fingerprint);
            if (distinct) {
                seen.set((int) fingerprint);
            }
            return distinct;
        }

        void addAll(SmallNumbers other) {
            distinct &= other.distinct && !seen.intersects(other.seen);
            seen.or(other.seen);
        }
    }

    public Distinction distinction() {
        List<KeyColumn> given = new ArrayList<>(key);
        given.removeIf(column -> files.all().stream()
                .anyMatch(file -> file.columns().slotOf(column.name()).isEmpty()));
        if (given.isEmpty()) {
            return Distinction.unproved(name, key, true);
        }
        Map<String, String> carried = new LinkedHashMap<>();
        given.forEach(column -> carried.put(column.name(), column.name()));
        return new FileKeys(files, name, given, mostAtOnce)
                .doubt()
                .map(Distinction::doubting)
                .orElseGet(() -> Distinction.of(carried));
    }

    private Optional<String> doubt() {
        List<Stretch> stretches = stretches();
        long lines = files.end(Range.ALL);
        if (ascend(stretches) || areSmallAndDistinct(stretches, lines)) {
            return Optional.empty();
        }
        long passes = (lines + mostAtOnce - 1) / mostAtOnce;
        if (passes > MOST_PASSES) {
            return Optional.of(name + " has too many keys to compare in this heap");
        }
        Optional<String> doubt = Optional.empty();
        for (long pass = 0; pass < passes && doubt.isEmpty(); pass++) {
            doubt = repeatInShare(stretches, pass, passes, lines / passes + 1);
        }
        return doubt;
    }

    private boolean ascend(List<Stretch> stretches) {
        List<Ascent> ascents =
                Stream.generate(Ascent::new).limit(stretches.size()).toList();
        boolean ascending = IntStream.range(0, stretches.size())
                .parallel()
                .allMatch(at -> scan(stretches.get(at), ascents.get(at)).isEmpty());
        long last = Long.MIN_VALUE;
        for (Ascent ascent : ascents) {
            ascending &= ascent.first > last;
            last = Math.max(last, ascent.last);
        }
        return ascending;
    }

    private boolean areSmallAndDistinct(List<Stretch> stretches, long lines) {
        // All the sets that are open at once take no more memory than the fingerprints would.
        long bits = Math.min(8 * lines, 16 * mostAtOnce / Runtime.getRuntime().availableProcessors());
        int bound = (int) Math.min(Integer.MAX_VALUE, bits);
        return stretches.parallelStream()
                .collect(() -> new SmallNumbers(bound), (seen, stretch) -> scan(stretch, seen), SmallNumbers::addAll)
                .distinct;
    }

    private Optional<String> repeatInShare(List<Stretch> stretches, long share, long shares, long expected) {
        Fingerprints seen = new Fingerprints(expected);
        KeyScanner.Visitor isNew =
                fingerprint -> (shares > 1 && Math.floorMod(KeyColumn.mix(~fingerprint) >>> 32, shares) != share)
                        || seen.add(fingerprint);
        return stretches.parallelStream()
                .map(stretch -> scan(stretch, isNew))
                .flatMap(Optional::stream)
                .findAny();
    }

    private Optional<String> scan(Stretch stretch, KeyScanner.Visitor visitor) {
        return new KeyScanner(stretch.file(), key, visitor).scan(stretch.blocks());
    }

    private List<Stretch> stretches() {
        return files.all().stream()
                .flatMap(file -> file.plan().stretches().stream().map(blocks -> new Stretch(file, blocks)))
                .toList();
    }
}
