package io.clusterboost.failover;

import io.clusterboost.harness.Samples;
import io.clusterboost.test.DatabaseServer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** One soak under way: its places, and the faults that fall on them. */
final class Storm {

    /** No new fault falls while the job has stood still this long, so that it is never the faults that keep it so. */
    private static final Duration SUSPICIOUS = Duration.ofSeconds(20);

    private static final Duration STUCK = Duration.ofSeconds(90);

    private static final int FAULTS_BETWEEN_LULLS = 25;

    private final Crowd crowd;
    private final DatabaseServer server;
    private final List<Place> places;
    private final Workload jobs;

    Storm(Crowd crowd, DatabaseServer server, Namespaces namespaces, Workload jobs) {
        this.crowd = crowd;
        this.server = server;
        this.places = IntStream.range(0, Crowd.NODES)
                .mapToObj(number -> new Place(number, namespaces, crowd))
                .toList();
        this.jobs = jobs;
    }

    boolean run(int faults, Random random) {
        try {
            return suffer(faults, random);
        } catch (RuntimeException failure) {
            well().forEach(place -> Request.send(place.node(), "threads").reply());
            throw failure;
        }
    }

    private boolean suffer(int faults, Random random) {
        Instant start = Instant.now();
        Map<Fault.Kind, Integer> applied = new EnumMap<>(Fault.Kind.class);
        crowd.awaitOneCluster();
        for (int number = 1; number <= faults; number++) {
            Fault fault = Fault.draw(random, crowd.nodesConnect());
            Instant due = Instant.now().plus(fault.gap());
            tendUntil(() -> due.isBefore(Instant.now())
                    && !well().isEmpty()
                    && jobs.standstill().compareTo(SUSPICIOUS) < 0);
            jobs.noteFault();
            apply(number, fault);
            applied.merge(fault.kind(), 1, Integer::sum);
            if (number % FAULTS_BETWEEN_LULLS == 0) {
                lull();
            }
        }
        int before = jobs.completed();
        tendUntil(() -> jobs.completed() > before);
        lull();
        tendUntil(jobs::windDown);
        System.out.printf("%d faults in %.0f s: %s%n", faults, Samples.secondsSince(start), applied);
        return jobs.report();
    }

    /** Without one, the next kill would hide a node that never finds its way back. */
    private void lull() {
        tendUntil(() -> well().size() == places.size());
        crowd.awaitOneCluster();
    }

    private void tendUntil(BooleanSupplier done) {
        do {
            Await.pause(Duration.ofMillis(100));
            places.forEach(Place::tend);
            jobs.tend(well().stream().map(Place::node).toList());
            if (jobs.standstill().compareTo(STUCK) > 0) {
                throw new IllegalStateException("Stuck: " + jobs);
            }
        } while (!done.getAsBoolean());
    }

    private List<Place> well() {
        return places.stream().filter(Place::isWell).toList();
    }

    private void apply(int number, Fault fault) {
        Place place = well().get(fault.choice() % well().size());

        System.out.printf(
                "%tT.%<tL fault %d: %s %s, %d ms%n",
                LocalTime.now(ZoneId.systemDefault()),
                number,
                fault.kind(),
                place.node(),
                fault.length().toMillis());
        switch (fault.kind()) {
            case KILL -> place.kill();
            case TERMINATE -> place.terminate();
            case FREEZE -> place.freeze(fault.length());
            case CUT -> place.cut(Namespaces.Link.DATABASE_ONLY, fault.length());
            case ISOLATE -> place.cut(Namespaces.Link.NONE, fault.length());
            case RESTART_DATABASE -> outage(server::stop, fault);
            case CRASH_DATABASE -> outage(server::crash, fault);
        }
    }

    private void outage(Runnable stop, Fault fault) {
        stop.run();
        Await.pause(fault.length().dividedBy(2));
        server.start();
    }
}
