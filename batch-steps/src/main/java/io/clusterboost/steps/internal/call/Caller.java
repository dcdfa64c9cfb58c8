package io.clusterboost.steps.internal.call;

import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.stage.Item;
import io.clusterboost.steps.internal.stage.Stage;
import io.clusterboost.steps.internal.stage.Stages;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the calls of one crew in the order of its queue, each on a thread that holds nothing else. A
 * thread that has made one call goes on with the next. Thread-safe.
 */
final class Caller {

    /** One try of a call. It has items of its own, so that an answer that comes after its time limit is lost. */
    private static final class Attempt {

        final PendingCall call;
        final List<Item> items;
        final long started;

        @Nullable
        Thread thread;

        Attempt(PendingCall call, long started) {
            this.call = call;
            this.items = call.tries == 0
                    ? call.asked
                    : call.asked.stream().map(Item::unanswered).toList();
            this.started = started;
        }
    }

    private final Stages stages;
    private final Duration timeout;
    private final CallRetries retries;
    private final Predicate<Exception> blamesRow;
    private final Executor threads;
    private final Consumer<Runnable> surroundings;
    private final Throttle throttle = new Throttle(System.nanoTime());
    private final List<CallMeter> meters;

    private final CallQueue queued = new CallQueue();
    private final Map<PendingCall, Attempt> running = new LinkedHashMap<>();
    private final Queue<PendingCall> resting = new PriorityQueue<>((a, b) -> Long.signum(a.dueNanos - b.dueNanos));

    private int peakDemand;

    /** @param surroundings runs its argument in the step's scopes and context */
    Caller(BoundStep<?, ?> step, Stages stages, Duration patience, Executor threads, Consumer<Runnable> surroundings) {
        this.stages = stages;
        this.timeout = step.definition().calls().timeout();
        this.retries =
                new CallRetries(step.definition().name(), step.definition().retryPolicy(), patience, System.nanoTime());
        this.blamesRow = step.rejects()::blamesRowInStage;
        this.threads = threads;
        this.surroundings = surroundings;
        this.meters = Stream.generate(CallMeter::new).limit(stages.size()).toList();
    }

    /** Returns whether this node has a share of the limit. */
    boolean submit(List<PendingCall> calls) {
        boolean hasShare;
        synchronized (this) {
            calls.forEach(queued::add);
            peakDemand = Math.max(peakDemand, demand());
            hasShare = throttle.share() > 0;
        }
        dispatch();
        return hasShare;
    }

    /** The call is interrupted if it is running, and will not end. */
    synchronized void cancel(PendingCall call) {
        if (!queued.remove(call) && !interrupt(call)) {
            resting.remove(call);
        }
    }

    /** Gives up the calls that wait, and if asked also those that run. Returns whether any still runs. */
    synchronized boolean giveUp(boolean alsoRunning) {
        queued.clear();
        resting.clear();
        if (alsoRunning) {
            List.copyOf(running.keySet()).forEach(this::interrupt);
        }
        return !running.isEmpty();
    }

    /** No call starts or ends during the work. */
    synchronized void whileStill(Runnable work) {
        work.run();
    }

    /** Ends the calls that have taken too long, and starts those whose time has come. */
    void tick() {
        endOverdue();
        dispatch();
    }

    private synchronized void endOverdue() {
        long now = System.nanoTime();
        List<Attempt> overdue = running.values().stream()
                .takeWhile(attempt -> Duration.ofNanos(now - attempt.started).compareTo(timeout) > 0)
                .toList();
        for (Attempt attempt : overdue) {
            interrupt(attempt.call);
            conclude(
                    attempt,
                    new TimeoutException("No answer within the callTimeout of " + timeout.toMillis() + " ms"),
                    now);
        }
    }

    void allow(int calls, double perSecond) {
        whileStill(() -> throttle.allow(calls, perSecond));
        dispatch();
    }

    /** Returns the calls in flight by stage, whose sum will not grow beyond this many. */
    synchronized Map<String, Integer> lowerTo(int calls) {
        throttle.lowerTo(calls);
        return byStage(CallMeter::inFlight);
    }

    /** The most calls that were unanswered at once since this was last asked. */
    synchronized int takeDemand() {
        int peak = peakDemand;
        peakDemand = demand();
        return peak;
    }

    synchronized Map<String, Map<String, Long>> takeCounts() {
        return byStage(CallMeter::take);
    }

    private <V> Map<String, V> byStage(Function<CallMeter, V> figure) {
        return stages.thatCall()
                .boxed()
                .collect(Collectors.toMap(stages::nameOf, number -> figure.apply(meters.get(number))));
    }

    private int demand() {
        return queued.size() + running.size() + resting.size();
    }

    /** Call without the lock: starting a thread takes long enough to hold up every call that ends meanwhile. */
    private void dispatch() {
        for (Attempt attempt = next(); attempt != null; attempt = next()) {
            Attempt first = attempt;
            try {
                threads.execute(() -> serve(first));
            } catch (RejectedExecutionException closed) {
                cancel(first.call);
            }
        }
    }

    /** A call that waits for another try keeps its place within the share, so an outage draws no new calls. */
    private synchronized @Nullable Attempt next() {
        long now = System.nanoTime();
        boolean again = !resting.isEmpty() && now - resting.element().dueNanos >= 0;
        boolean fresh = queued.size() > 0 && running.size() + resting.size() < throttle.share();
        if (!(again || fresh) || !throttle.admit(running.size(), now)) {
            return null;
        }
        PendingCall call = again ? resting.remove() : queued.take();
        Attempt attempt = new Attempt(call, now);
        call.tries++;
        running.put(call, attempt);
        meters.get(call.stage).started(again);
        return attempt;
    }

    private void serve(Attempt first) {
        try {
            surroundings.accept(() -> {
                Attempt attempt = adopt(first);
                while (attempt != null) {
                    attempt = endAndGoOn(attempt, make(attempt));
                }
            });
        } catch (RuntimeException | Error unbound) {
            end(first, unbound);
        }
    }

    /** Null if the call has answered. */
    private @Nullable Throwable make(Attempt attempt) {
        try {
            ((Stage.Remote) stages.get(attempt.call.stage)).work().on(attempt.items);
            return null;
        } catch (Exception | Error failure) {
            return failure;
        }
    }

    private synchronized @Nullable Attempt adopt(@Nullable Attempt attempt) {
        if (attempt == null || !attempt.equals(running.get(attempt.call))) {
            return null;
        }
        // Our own interrupts are sent under this lock, so this one was left over by the last call.
        Thread.interrupted();
        attempt.thread = Thread.currentThread();
        return attempt;
    }

    private synchronized @Nullable Attempt endAndGoOn(Attempt attempt, @Nullable Throwable failure) {
        end(attempt, failure);
        return adopt(next());
    }

    private synchronized void end(Attempt attempt, @Nullable Throwable failure) {
        if (running.remove(attempt.call, attempt)) {
            long now = System.nanoTime();
            meters.get(attempt.call.stage).ended(now - attempt.started);
            conclude(attempt, failure, now);
        }
    }

    private boolean interrupt(PendingCall call) {
        Attempt attempt = running.remove(call);
        if (attempt != null) {
            meters.get(call.stage).ended(System.nanoTime() - attempt.started);
            Optional.ofNullable(attempt.thread).ifPresent(Thread::interrupt);
        }
        return attempt != null;
    }

    private void conclude(Attempt attempt, @Nullable Throwable failure, long now) {
        PendingCall call = attempt.call;
        call.answered = attempt.items;
        call.failure = failure;
        Optional<Duration> pause = Optional.empty();
        try {
            pause = failure == null ? pause : retries.pauseAfter(call, failure, now);
        } catch (RuntimeException hopeless) {
            call.failure = hopeless;
        }
        if (failure == null || (pause.isEmpty() && failure instanceof Exception refusal && blamesRow.test(refusal))) {
            throttle.answered();
            retries.answered(now);
        } else {
            throttle.failed(running.size() + 1);
        }
        if (pause.isPresent()) {
            call.dueNanos = now + pause.get().toNanos();
            resting.add(call);
        } else {
            call.onEnd.accept(call);
        }
    }
}
