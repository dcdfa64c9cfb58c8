package io.clusterboost.benchmarks.scheduler;

import io.clusterboost.harness.Options;
import io.clusterboost.harness.Rounds;
import io.clusterboost.harness.Spread;
import io.clusterboost.harness.Table;
import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The time from an instant at which 1,000 tasks are due until the last has started, on three nodes. */
final class Burst {

    private Burst() {}

    static void measure(Options options) throws IOException, InterruptedException {
        Rounds plan = Rounds.of(options.withDefaults("warmups=3", "rounds=6"));
        int rounds = plan.warmUps() + plan.measured();
        int threads = options.number("threads", 10);
        Table table =
                new Table("ms until the last start", "complete rounds", "from the instant", "from the first start");
        long cycle = BurstNode.CYCLE_MILLIS;
        try (Stores stores = new Stores();
                Nodes nodes = stores.nodes(Application.of(BurstNode.class).withJvmDefaults(), "" + threads)) {
            nodes.start(3).forEach(node -> node.awaitOutput("^ready"));
            long first = (System.currentTimeMillis() / cycle + 1) * cycle;
            Thread.sleep(first + rounds * cycle - System.currentTimeMillis());
            String output = nodes.all().stream().map(Node::output).collect(Collectors.joining("\n"));
            new TreeMap<>(BurstNode.SECONDS)
                    .forEach((contestant, second) -> report(contestant, output, first + second * 1000L, plan, table));
        }
        table.print();
    }

    private static void report(String contestant, String output, long firstInstant, Rounds rounds, Table table) {
        List<Long> starts = Pattern.compile("^started " + contestant + " (\\d{13})$", Pattern.MULTILINE)
                .matcher(output)
                .results()
                .map(match -> Long.parseLong(match.group(1)))
                .sorted()
                .toList();
        List<Long> fromInstant = new ArrayList<>();
        List<Long> fromFirstStart = new ArrayList<>();
        for (int round = 0; round < rounds.warmUps() + rounds.measured(); round++) {
            long instant = firstInstant + round * BurstNode.CYCLE_MILLIS;
            List<Long> own = starts.stream()
                    .filter(at -> at >= instant - 100 && at < instant + BurstNode.CYCLE_MILLIS - 100)
                    .toList();
            long last = own.isEmpty() ? instant : own.get(own.size() - 1);
            System.out.printf("%s, round %d: %d started in %d ms%n", contestant, round + 1, own.size(), last - instant);
            if (round >= rounds.warmUps() && own.size() == BurstNode.TASKS) {
                fromInstant.add(last - instant);
                fromFirstStart.add(last - own.get(0));
            }
        }
        if (!fromInstant.isEmpty()) {
            table.row(contestant, fromInstant.size(), Spread.of(fromInstant), Spread.of(fromFirstStart));
        }
    }
}
