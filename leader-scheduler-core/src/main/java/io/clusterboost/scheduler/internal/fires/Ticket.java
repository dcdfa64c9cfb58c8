package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.Fire;
import io.clusterboost.scheduler.Outcome;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/**
 * A fire on its way to a thread. Fires are claimed in batches, ahead of their threads, and a crash loses what is
 * claimed. So a ticket that waits in a busy pool gives its claim back, and asks again once it has a thread.
 */
public final class Ticket {

    /** The task's own code. */
    @FunctionalInterface
    public interface Body<R, E extends Exception> {
        R run(Fire fire) throws E;
    }

    /** A run in progress. */
    public record Running(Claim claim, Thread thread) {}

    private enum State {
        QUEUED,
        /** Holds a thread, and waits for a claim. */
        ASKING,
        RUNNING,
        OVER
    }

    private static final Log log = LogFactory.getLog(Ticket.class);
    private static final long CLAIM_WAIT_MILLIS = 1000;

    /** After this the scheduler may have lost the ticket, and another is issued. */
    private static final long QUEUE_WAIT_MILLIS = 60_000;

    private static final long ANSWER_WAIT_SECONDS = 10;

    private final OpenClaims claims;
    private final LocalTask task;
    private final CountDownLatch answered = new CountDownLatch(1);
    private final long issued;
    private long patienceMillis = QUEUE_WAIT_MILLIS;
    private State state = State.QUEUED;
    private @Nullable Claim claim;
    private @Nullable Runnable interrupter;
    private @Nullable Running running;

    Ticket(OpenClaims claims, Claim claim) {
        this.claims = claims;
        this.task = claim.task();
        this.claim = claim;
        this.issued = claims.now();
    }

    /**
     * Runs the body if the fire is, or can again be, claimed.
     *
     * @param howToInterrupt must neither wait nor throw, as the election's thread may call it
     */
    public <E extends Exception> void redeem(Body<Outcome, E> body, Runnable howToInterrupt) throws E {
        redeemLasting(fire -> CompletableFuture.completedFuture(body.run(fire)), howToInterrupt);
    }

    /** The same for a run that may go on without its thread, and fail later. */
    public <E extends Exception> void redeemLasting(Body<CompletionStage<Outcome>, E> body, Runnable howToInterrupt)
            throws E {
        if (!begin(howToInterrupt)) {
            awaitAnswer();
            if (!begin(howToInterrupt)) {
                dismiss();
                return;
            }
        }
        Claim held = heldClaim();
        long started = claims.now();
        CompletionStage<Outcome> end = CompletableFuture.completedFuture(Outcome.FAILED);
        claims.start(held, started).enter();
        try {
            end = body.run(Fire.current());
        } catch (Exception | Error failure) {
            end = CompletableFuture.failedFuture(failure);
            throw failure;
        } finally {
            RunningFire.leave();
            end.whenComplete((outcome, failure) -> {
                finish(held, started, failure == null ? outcome : Outcome.FAILED);
                if (failure != null) {
                    claims.report(new TaskFailure(task.name, held.run().scheduled(), started, failure));
                }
            });
            leaveThread();
        }
    }

    synchronized boolean isQueued() {
        return state == State.QUEUED;
    }

    synchronized boolean isAsking() {
        return state == State.ASKING && claim == null;
    }

    /** Whether the claim that it asks for may yet come, with the answer of a slow timetable. */
    boolean awaitsTimetable() {
        return task.timetableCall != null && task.failure == null;
    }

    synchronized boolean holdsUnstartedClaim() {
        return claim != null && state != State.RUNNING;
    }

    synchronized Optional<Running> running() {
        return Optional.ofNullable(running);
    }

    synchronized boolean isOver() {
        return state == State.OVER;
    }

    /** Hands a new claim to a ticket that is asking for one. */
    synchronized boolean offer(Claim offered) {
        if (!isAsking()) {
            return false;
        }
        claim = offered;
        answered.countDown();
        return true;
    }

    /** Gives the claim back, and waits a moment so that a scheduler that is shutting down is not asked in a loop. */
    public synchronized void refused(Throwable refusal) {
        log.info("The scheduler of " + task.name + " refused its fire, which stays due: " + refusal);
        giveBack();
        patienceMillis = CLAIM_WAIT_MILLIS;
    }

    /** Ends a ticket that has not started. */
    public synchronized void dismiss() {
        if (state != State.RUNNING) {
            giveBack();
            state = State.OVER;
            answered.countDown();
        }
    }

    /** Gives back a claim that has waited too long or outlived its term, and interrupts a run that asked for that. */
    void review(long now) {
        boolean deposed;
        synchronized (this) {
            deposed = claim != null && !claims.holds(claim);
            if (state == State.QUEUED && (deposed || now - issued > CLAIM_WAIT_MILLIS)) {
                giveBack();
            }
            if (state == State.QUEUED && now - issued > patienceMillis) {
                dismiss();
            }
        }
        if (deposed && task.spec.options().interruptOnLoss()) {
            interrupt();
        }
    }

    /** Once at most, and never after the thread has gone on to other work. */
    synchronized void interrupt() {
        if (interrupter != null) {
            interrupter.run();
            interrupter = null;
        }
    }

    private synchronized boolean begin(Runnable howToInterrupt) {
        if (claim != null && claims.holds(claim) && !task.future.isCancelled()) {
            state = State.RUNNING;
            running = new Running(claim, Thread.currentThread());
            interrupter = howToInterrupt;
            return true;
        }
        giveBack();
        if (state == State.QUEUED) {
            state = State.ASKING;
            claims.wake();
        }
        return false;
    }

    private void awaitAnswer() {
        try {
            if (!answered.await(ANSWER_WAIT_SECONDS, TimeUnit.SECONDS)) {
                dismiss();
            }
        } catch (InterruptedException interruption) {
            dismiss();
            Thread.currentThread().interrupt();
        }
    }

    /** For the body, while it runs. */
    public synchronized Claim heldClaim() {
        return Objects.requireNonNull(claim);
    }

    /** In one step, so that whoever sees the run over also finds its ending. */
    private synchronized void finish(Claim held, long started, Outcome outcome) {
        claims.end(held, started, outcome);
        state = State.OVER;
        claim = null;
        leaveThread();
    }

    private synchronized void leaveThread() {
        interrupter = null;
        running = null;
    }

    private void giveBack() {
        if (claim != null) {
            claims.withdraw(claim);
            claim = null;
        }
    }
}
