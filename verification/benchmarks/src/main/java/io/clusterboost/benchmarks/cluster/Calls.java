package io.clusterboost.benchmarks.cluster;

import io.clusterboost.audit.AuditService;
import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import io.clusterboost.harness.Stopwatch;
import io.clusterboost.ignite.Chain;
import io.clusterboost.ignite.ChainStep;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.ignite.IgniteHolder;
import io.clusterboost.ignite.Unaudited;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.ignite.Ignite;
import org.apache.ignite.lang.IgniteClosure;
import org.springframework.util.Assert;

/** Round trips to all three nodes, one after another, and reads of their audit. */
record Calls(Cluster cluster, IgniteHolder holder, AuditService audit) {

    static class Echo implements ClusterTask<String, String> {
        @Override
        public String run(String text) {
            return text;
        }
    }

    @Unaudited
    static final class UnauditedEcho implements ClusterTask<String, String> {
        @Override
        public String run(String text) {
            return text;
        }
    }

    static final class RawEcho implements IgniteClosure<String, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public String apply(String text) {
            return text;
        }
    }

    private static final List<String> ECHOES = List.of("text", "text", "text");
    private static final int STEPS = 333;

    void roundTrips(Options options) {
        int calls = options.number("calls", 3000);
        Ignite ignite = holder.get();
        new Race("Calls to three nodes (a row is a call)", calls)
                .enter(
                        "raw broadcast",
                        () -> Stopwatch.repeated(
                                calls, i -> check(ignite.compute().broadcast(new RawEcho(), "text"))))
                .enter(
                        "runBean",
                        () -> Stopwatch.repeated(calls, i -> check(cluster.runBean(UnauditedEcho.class, "text"))))
                .enter(
                        "runBean with audit, until it is stored",
                        () -> Stopwatch.time(() -> {
                            IntStream.range(1, calls).forEach(i -> check(cluster.runBean(Echo.class, "text")));
                            checkAudit(cluster.runBean(Echo.class, "text").getTrackingId());
                        }))
                // Three JVMs take this long to compile Ignite on two cores, and to fill the audit to its limit.
                .run(options.withDefaults("warmups=15", "rounds=9"));
    }

    void auditReads(Options options) {
        int reads = options.number("reads", 500);
        holder.get().cache("clusterAuditItems").clear();
        String wanted = cluster.track("wanted").runBean(Echo.class, "text").getTrackingId();
        int stored = 0;
        for (int size : List.of(1000, options.number("entries", 1_000_000))) {
            for (; stored < size - STEPS; stored += STEPS * ECHOES.size()) {
                ChainStep<String, String> chain = Chain.of(cluster).map(Echo.class, "text");
                for (int step = 1; step < STEPS; step++) {
                    chain = chain.map(Echo.class);
                }
                chain.run();
                // Reading waits for the writers, which would drop what they cannot keep up with.
                checkAudit(wanted);
            }
            new Race(
                            String.format(
                                    Locale.ROOT,
                                    "getItems among %,d records",
                                    holder.get().cache("clusterAuditItems").size()),
                            reads)
                    .enter("getItems", () -> Stopwatch.repeated(reads, i -> checkAudit(wanted)))
                    .run(options.withDefaults("warmups=30"));
        }
    }

    private void checkAudit(String trackingId) {
        Assert.state(audit.getItems(trackingId).size() == ECHOES.size(), "Audit records are missing");
    }

    private static void check(Collection<String> answers) {
        Assert.state(List.copyOf(answers).equals(ECHOES), "A node did not answer");
    }
}
