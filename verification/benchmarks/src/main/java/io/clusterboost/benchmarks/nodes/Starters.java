package io.clusterboost.benchmarks.nodes;

import io.clusterboost.harness.Contender;
import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import io.clusterboost.harness.Servers;
import io.clusterboost.harness.Starter;
import java.util.ArrayList;
import java.util.List;

/** Races a cluster of each starter on a copy at full speed. Each has a server of its own, so they never meet. */
final class Starters {

    private Starters() {}

    static void race(Options options) {
        int rows = options.number("rows", 2_000_000);
        int nodes = options.number("nodes", 3);
        Race race = new Race("A copy on " + nodes + " nodes", rows);
        List<Ledger> ledgers = new ArrayList<>();
        try {
            for (Starter starter : Starter.chosen(options)) {
                Ledger ledger = new Ledger("starters-" + starter, Servers.roomyPostgres());
                ledgers.add(ledger);
                ledger.fill(rows);
                Contender manager =
                        ledger.start(nodes, ledger.member(starter, nodes).withJvmDefaults());
                race.enter(starter.toString(), ledger.checked(manager.runWith("job=copy")));
            }
            race.run(options.withDefaults("warmups=3", "rounds=9"));
        } finally {
            ledgers.forEach(Ledger::close);
        }
    }
}
