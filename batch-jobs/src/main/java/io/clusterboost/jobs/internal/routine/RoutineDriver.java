package io.clusterboost.jobs.internal.routine;

import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.RoutineLateEvent;
import io.clusterboost.jobs.Routines;
import io.clusterboost.jobs.internal.due.Agenda;
import io.clusterboost.jobs.internal.due.Ledger;
import io.clusterboost.jobs.internal.due.Requests;
import io.clusterboost.jobs.internal.due.RoutinePlan;
import io.clusterboost.jobs.internal.due.Run;
import io.clusterboost.jobs.internal.due.Turns;
import io.clusterboost.jobs.internal.launch.LoneWatch;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/**
 * Runs one routine on this node. It looks at what is due and what has ended, stores what follows from that, and launches
 * what is stored as running. A crash at any point is mended by the next look, on whichever node. Thread-safe.
 */
final class RoutineDriver {

    private static final Log log = LogFactory.getLog(Routines.class);
    private static final Duration BUSY_PAUSE = Duration.ofMillis(250);
    private static final Duration IDLE_PAUSE = Duration.ofSeconds(1);
    private static final int MOST_TRIES = 100;

    private final RoutinePlan plan;
    private final LedgerStore store;
    private final RunLauncher launcher;
    private final LoneWatch lost;
    private final @Nullable Clock clock;
    private final Consumer<RoutineLateEvent> onLate;

    /** @param clock the application's own, without which the database's decides what is due */
    RoutineDriver(
            RoutinePlan plan,
            LedgerStore store,
            RunLauncher launcher,
            LoneWatch lost,
            @Nullable Clock clock,
            Consumer<RoutineLateEvent> onLate) {
        this.plan = plan;
        this.store = store;
        this.launcher = launcher;
        this.lost = lost;
        this.clock = clock;
        this.onLate = onLate;
    }

    RoutinePlan plan() {
        return plan;
    }

    LedgerStore store() {
        return store;
    }

    void join() {
        change((ledger, now) -> {
            new Agenda(plan, ledger).join(now);
            return true;
        });
    }

    /** In place of a look, on a node that launches nothing. It keeps the meters current. */
    Duration watch() {
        lost.beat(watched(store.read().ledger()));
        return IDLE_PAUSE;
    }

    /** Whether a shutdown would now stop a job, with no cluster to resume it. */
    boolean isBusyHere() {
        return lost.isAnyRunningHere(watched(store.lastRead()));
    }

    /** After the last look. */
    void leave() {
        if (isBusyHere()) {
            change((ledger, now) -> {
                lost.leave(watched(ledger));
                return true;
            });
        }
    }

    /** One look. Returns how long to rest before the next. */
    Duration look() {
        LedgerStore.Snapshot read = store.read();
        Instant now = timeOf(read);
        Ledger ledger = read.ledger().copy();
        Agenda agenda = new Agenda(plan, ledger);
        launcher.launchMissing(plan, ledger);
        launcher.observe(ledger);
        lost.beat(watched(ledger));
        lost.settle(watched(ledger));
        agenda.enterDueDates(now);
        new Turns(plan, ledger).startWhatIsReady();
        List<RoutineLateEvent> late = agenda.judgeDeadlines(now);
        if (!ledger.differsFrom(read.ledger())) {
            return ledger.open().stream().anyMatch(Run::isActive) ? BUSY_PAUSE : IDLE_PAUSE;
        }
        if (write(read, ledger, null)) {
            for (RoutineLateEvent event : late) {
                log.warn("Routine '%s' is late for %s, with these jobs not done: %s"
                        .formatted(plan.name(), event.date(), String.join(", ", event.jobs())));
                onLate.accept(event);
            }
        }
        return Duration.ZERO;
    }

    /** Stores a request, which sees the routine as it is now. It may be made several times before one is stored. */
    <T> T request(Function<Requests, T> request) {
        return change((ledger, now) -> request.apply(requestsOn(ledger, now)));
    }

    /** The same for a request with an id. It is carried out once, and a repeat gets the first answer. */
    int requestOnce(UUID id, Function<Requests, Integer> request) {
        return untilStored(read -> store.answerTo(id).or(() -> {
            Ledger ledger = read.ledger().copy();
            int answer = request.apply(requestsOn(ledger, timeOf(read)));
            return write(read, ledger, new LedgerStore.Receipt(id, answer)) ? Optional.of(answer) : Optional.empty();
        }));
    }

    /** Without asking the database, so that the meters still tell the time when it is away. */
    Instant localTime() {
        return clock != null ? clock.instant() : Instant.now();
    }

    private Requests requestsOn(Ledger ledger, Instant now) {
        launcher.observe(ledger);
        new Agenda(plan, ledger).enterDueDates(now);
        return new Requests(plan, ledger);
    }

    private <T> T change(BiFunction<Ledger, Instant, T> change) {
        return untilStored(read -> {
            Ledger ledger = read.ledger().copy();
            T result = change.apply(ledger, timeOf(read));
            return !ledger.differsFrom(read.ledger()) || write(read, ledger, null)
                    ? Optional.of(result)
                    : Optional.empty();
        });
    }

    /** A try gives nothing if another change came first. */
    private <T> T untilStored(Function<LedgerStore.Snapshot, Optional<T>> oneTry) {
        for (int tries = 0; tries < MOST_TRIES; tries++) {
            Optional<T> result = oneTry.apply(store.read());
            if (result.isPresent()) {
                return result.get();
            }
        }
        throw new JobRefusedException(
                Reason.HELD_ELSEWHERE, "Other nodes keep changing routine '" + plan.name() + "'. Try again.");
    }

    private boolean write(LedgerStore.Snapshot read, Ledger ledger, LedgerStore.@Nullable Receipt receipt) {
        boolean written = store.write(read, ledger, receipt);
        if (written) {
            RunLauncher.warnOfTrouble(plan, ledger.replacedRuns());
            store.read();
        }
        return written;
    }

    private List<WatchedRun> watched(Ledger ledger) {
        return WatchedRun.allIn(ledger, plan.graph(), store.runs());
    }

    private Instant timeOf(LedgerStore.Snapshot read) {
        return clock != null ? clock.instant() : read.now();
    }
}
