package io.clusterboost.failover;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;

/** What {@code verification/failover/run} starts. It exits 0 only if every row was written once. */
public final class Commands {

    private static final String USAGE = """
            verification/failover/run benchmark [SAMPLES [SCENARIO...]]   scenarios: %s
            verification/failover/run skew [RUNS]
            verification/failover/run copy [RUNS [ROWS]]
            verification/failover/run soak [postgresql|mariadb|mysql [FAULTS [SEED]]]
            The nodes have batch-cluster-starter. Put jdbc before the command for batch-cluster-jdbc-starter.
            """;

    private Commands() {}

    public static void main(String[] arguments) {
        LoggingSystem.get(Commands.class.getClassLoader()).setLogLevel(null, LogLevel.ERROR);
        List<String> words = List.of(arguments);
        boolean exact = words.indexOf("jdbc") == 0
                ? run(Starter.JDBC, words.subList(1, words.size()))
                : run(Starter.IGNITE, words);
        System.exit(exact ? 0 : 1);
    }

    private static boolean run(Starter starter, List<String> words) {
        return switch (words.isEmpty() ? "" : words.get(0)) {
            case "benchmark" ->
                FailoverBenchmark.run(
                        starter,
                        (int) number(words, 1, 20),
                        words.size() > 2
                                ? words.stream()
                                        .skip(2)
                                        .map(name -> named(Scenario.class, name))
                                        .toList()
                                : Stream.of(Scenario.values())
                                        .filter(each -> each != Scenario.CUT || starter == Starter.IGNITE)
                                        .toList());
            case "skew" -> SkewBenchmark.run(starter, (int) number(words, 1, 3));
            case "copy" -> KilledCopy.run(starter, (int) number(words, 1, 10), number(words, 2, 5_000_000));
            case "soak" ->
                SoakJobs.run(
                        starter,
                        words.size() > 1 ? named(Product.class, words.get(1)) : Product.POSTGRESQL,
                        (int) number(words, 2, 300),
                        number(words, 3, new Random().nextInt(1_000_000)));
            default -> {
                System.err.print(USAGE.formatted(List.of(Scenario.values())));
                yield false;
            }
        };
    }

    private static long number(List<String> words, int position, long otherwise) {
        return position < words.size() ? Long.parseLong(words.get(position)) : otherwise;
    }

    private static <E extends Enum<E>> E named(Class<E> type, String name) {
        return Enum.valueOf(type, name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }
}
