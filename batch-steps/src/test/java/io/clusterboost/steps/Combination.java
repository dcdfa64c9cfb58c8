package io.clusterboost.steps;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A random step with its input, and what a plain loop on one thread makes of them.
 *
 * @param faulty the lines on which the processor always fails
 * @param flaky the lines on which it fails once, for a retry policy to repeat
 * @param journals whether it also writes each line to a journal, in a transactional method
 * @param twins whether a last stage gives a second output for each one
 * @param interruptedAt the line at which the first execution is interrupted
 */
record Combination(
        long seed,
        Input input,
        List<Line> lines,
        Processor processor,
        Set<Integer> faulty,
        Set<Integer> flaky,
        boolean journals,
        boolean rejects,
        Mode mode,
        Interruption interruption,
        int interruptedAt,
        Change change,
        int chunkSize,
        Shape shape,
        boolean twins,
        Sends sends) {

    /** The target refuses a negative amount. */
    record Line(int line, int id, int amount) {}

    enum Input {
        TABLE_BY_ID,
        TABLE_BY_LINE,
        QUERY,
        KEYLESS,
        FILE
    }

    enum Processor {
        NONE,
        COPYING,
        FILTERING,
        FOLDING,
        MOVING_ONE
    }

    /** The stages round the processor. All but the processor pass the lines on as they are, or reject some. */
    enum Shape {
        PLAIN,
        CHAINED,
        LOOK_UP_AFTER,
        CALL_BEFORE,
        CALL_AFTER,
        BATCHES_BEFORE;

        boolean calls() {
            return compareTo(CALL_BEFORE) >= 0;
        }

        boolean rejects(Line line) {
            return compareTo(LOOK_UP_AFTER) >= 0 && line.line() % 53 == 0;
        }
    }

    enum Sends {
        NOTHING,
        IN_NO_ORDER,
        IN_ORDER_OF_ID
    }

    enum Mode {
        INSERT,
        UPSERT,
        IGNORE,
        UPDATE
    }

    enum Interruption {
        NONE,
        STOP,
        FAILURE
    }

    /** What is different when the step is restarted. */
    enum Change {
        NOTHING,
        CHUNK_SIZE,
        SEQUENTIAL,
        TABLE,
        MODE
    }

    record Result(Map<Integer, Integer> amounts, List<Integer> journal, long rejected, Set<Line> sent) {}

    private static final int LINES = 120;
    private static final int TWIN = 1000;

    static Combination of(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Input input = pick(random, Input.values());
        Processor processor = pick(random, Processor.values());
        boolean rejects = random.nextBoolean();
        boolean processes = processor != Processor.NONE;
        Set<Integer> repeating = some(random, input != Input.TABLE_BY_ID && random.nextBoolean(), 20);
        Set<Integer> negative = some(random, random.nextInt(10) < (rejects ? 6 : 1), 4);
        List<Line> lines = IntStream.rangeClosed(1, LINES)
                .mapToObj(n -> new Line(
                        n, repeating.contains(n) ? random.nextInt(1, LINES) : n, negative.contains(n) ? -n : n))
                .toList();
        Shape shape = processes && random.nextInt(4) > 0 ? pick(random, Shape.values()) : Shape.PLAIN;
        return new Combination(
                seed,
                input,
                lines,
                processor,
                some(random, processes && random.nextInt(10) < (rejects ? 6 : 1), 3),
                some(random, processes && random.nextBoolean(), 3),
                // Before a call, a processor is outside the transaction.
                processes && shape != Shape.CALL_AFTER && random.nextBoolean(),
                rejects,
                pick(random, Mode.values()),
                pick(random, Interruption.values()),
                random.nextInt(1, LINES),
                pick(random, Change.values()),
                random.nextInt(5, 40),
                shape,
                processes && random.nextInt(3) == 0,
                pick(random, Sends.values()));
    }

    private static <T> T pick(SplittableRandom random, T[] among) {
        return among[random.nextInt(among.length)];
    }

    private static Set<Integer> some(SplittableRandom random, boolean any, int count) {
        return random.ints(any ? count : 0, 1, LINES + 1).boxed().collect(Collectors.toCollection(TreeSet::new));
    }

    Mode modeAfterRestart() {
        return change != Change.MODE ? mode : mode == Mode.UPSERT ? Mode.IGNORE : Mode.UPSERT;
    }

    /** The target's rows before the step. */
    Map<Integer, Integer> before() {
        IntPredicate present = switch (mode) {
            case INSERT -> id -> id == 0 || (rejects && id % 50 == 0);
            case UPDATE -> id -> !rejects || id % 50 != 1;
            case UPSERT, IGNORE -> id -> id % 3 == 0;
        };
        return IntStream.rangeClosed(0, LINES)
                .filter(present)
                .flatMap(id -> twins ? IntStream.of(id, TWIN + id) : IntStream.of(id))
                .boxed()
                .collect(Collectors.toMap(id -> id, id -> 0));
    }

    Line process(Line line) {
        return switch (processor) {
            case NONE, COPYING -> line;
            case FILTERING -> line.line() % 4 == 0 ? null : line;
            case FOLDING -> new Line(line.line(), line.id() % 70 + 1, line.amount());
            case MOVING_ONE ->
                line.line() == 45 ? new Line(45, (int) Math.floorMod(seed * 31, 100L) + 1, line.amount()) : line;
        };
    }

    /** Where rows may be set aside, the target refuses some twins, and with them their firsts. */
    List<Line> withTwin(Line line) {
        int amount = rejects && line.line() % 31 == 0 ? -1 : line.amount();
        return twins ? List.of(line, new Line(line.line(), TWIN + line.id(), amount)) : List.of(line);
    }

    boolean isRejectedByStage(Line line) {
        return rejects && shape.rejects(line);
    }

    /** Empty if a bad row fails the step. */
    Optional<Result> onOneThread(Mode in) {
        Map<Integer, Integer> amounts = new HashMap<>(before());
        List<Integer> journal = new ArrayList<>();
        long rejected = 0;
        Set<Line> sent = new HashSet<>();
        for (Line line : lines) {
            Line output = process(line);
            boolean reachesStage = output != null || shape == Shape.CALL_BEFORE || shape == Shape.BATCHES_BEFORE;
            Map<Integer, Integer> after = new HashMap<>(amounts);
            boolean good = !faulty.contains(line.line())
                    && !(reachesStage && isRejectedByStage(line))
                    && (output == null || withTwin(output).stream().allMatch(each -> write(in, each, after)));
            amounts = good ? after : amounts;
            rejected += good ? 0 : 1;
            if (good && output != null && sends != Sends.NOTHING) {
                sent.addAll(withTwin(output));
            }
            if (journals && good) {
                journal.add(line.line());
            }
        }
        return rejected > 0 && !rejects ? Optional.empty() : Optional.of(new Result(amounts, journal, rejected, sent));
    }

    private static boolean write(Mode mode, Line line, Map<Integer, Integer> amounts) {
        boolean present = amounts.containsKey(line.id());
        if (line.amount() < 0 || mode == (present ? Mode.INSERT : Mode.UPDATE)) {
            return false;
        }
        if (!present || mode != Mode.IGNORE) {
            amounts.put(line.id(), line.amount());
        }
        return true;
    }

    @Override
    public String toString() {
        return "seed %d: %s, %s, %s, twins %s, %s, rejects %s, %s, %s, sends %s"
                .formatted(seed, input, processor, shape, twins, mode, rejects, interruption, change, sends);
    }
}
