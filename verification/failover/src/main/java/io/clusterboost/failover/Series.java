package io.clusterboost.failover;

import io.clusterboost.test.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.batch.core.BatchStatus;

/** One job that is run again and again during a soak, and checked each time that it completes. */
final class Series {

    private static final Duration BETWEEN_REQUESTS = Duration.ofSeconds(10);

    private final Rig rig;
    private final String name;
    private final Supplier<Run> next;
    private final Consumer<Run> check;
    private Run run;
    private int completed;
    private int resumed;
    private int requests;
    private Instant requested = Instant.MIN;
    private Instant moved = Instant.now();
    private long rows;

    Series(Rig rig, String name, Supplier<Run> next, Consumer<Run> check) {
        this.rig = rig;
        this.name = name;
        this.next = next;
        this.check = check;
        this.run = next.get();
    }

    /** Restarts only a job that has given up, since any other failure is a finding. */
    void tend(List<Node> well) {
        if (run.is(BatchStatus.COMPLETED)) {
            check.accept(run);
            List<BatchStatus> statuses = run.statuses();
            System.out.println("    " + name + " " + statuses);
            completed++;
            resumed += statuses.size() > 1 ? 1 : 0;
            run = next.get();
            requested = Instant.MIN;
            moved = Instant.now();
        }
        long now = run.progress().rows();
        moved = now == rows ? moved : Instant.now();
        rows = now;
        boolean due = requested.plus(BETWEEN_REQUESTS).isBefore(Instant.now());
        if (due && !well.isEmpty() && (run.last().isEmpty() || isGivenUp())) {
            run.startOn(well.get(requests++ % well.size()));
            requested = Instant.now();
        }
    }

    private boolean isGivenUp() {
        return run.isGivenUp() || (standstill().compareTo(BETWEEN_REQUESTS) > 0 && rig.hasGivenUp(run));
    }

    Duration standstill() {
        return Duration.between(moved, Instant.now());
    }

    int completed() {
        return completed;
    }

    String summary() {
        return "%s: %d completed, %d of them after a restart".formatted(name, completed, resumed);
    }

    @Override
    public String toString() {
        return name + " " + run;
    }
}
