package io.clusterboost.scheduler;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Collects the fires of all nodes in this JVM. */
public final class Fires {

    public record Seen(String label, Instant scheduledAt, long term) {}

    private final List<Seen> seen = new CopyOnWriteArrayList<>();

    public void add(String label) {
        Optional<Fire> fire = Fire.find();
        seen.add(new Seen(
                label,
                fire.map(Fire::scheduledAt).orElse(Instant.EPOCH),
                fire.map(Fire::term).orElse(0L)));
    }

    public List<Seen> of(String label) {
        return seen.stream().filter(each -> each.label().equals(label)).toList();
    }

    public List<Instant> instants(String label) {
        return of(label).stream().map(Seen::scheduledAt).toList();
    }

    public void awaitMore(String label, int more) {
        int wanted = of(label).size() + more;
        Patience.eventually().until(() -> of(label).size() >= wanted);
    }

    public void awaitInTermOf(LeaderElection election, String label) {
        Patience.eventually().until(() -> of(label).stream().anyMatch(each -> election.holds(each.term())));
    }
}
