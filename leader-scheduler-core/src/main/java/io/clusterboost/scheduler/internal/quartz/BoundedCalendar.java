package io.clusterboost.scheduler.internal.quartz;

import io.clusterboost.jdbc.internal.threads.Loop;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.quartz.Calendar;

/**
 * An application's calendar that neither throws nor hangs. Without an answer it includes the instant, so that Quartz goes
 * on. No job runs on that guess: see {@link QuartzCalendars#confirms}.
 */
@SuppressWarnings("serial") // Only an in-memory store hands it out.
record BoundedCalendar(Calendar calendar, Answers answers) implements Calendar {

    @Override
    public boolean isTimeIncluded(long instant) {
        return answers.ask(calendar, instant).orElse(true);
    }

    @Override
    public long getNextIncludedTime(long instant) {
        return calendar.getNextIncludedTime(instant);
    }

    @Override
    public @Nullable Calendar getBaseCalendar() {
        return calendar.getBaseCalendar();
    }

    @Override
    public void setBaseCalendar(Calendar base) {
        calendar.setBaseCalendar(base);
    }

    @Override
    public @Nullable String getDescription() {
        return calendar.getDescription();
    }

    @Override
    public void setDescription(String description) {
        calendar.setDescription(description);
    }

    @Override
    public Object clone() {
        return new BoundedCalendar((Calendar) calendar.clone(), answers);
    }

    /** Asks the copies of one calendar on another thread, one question at a time. Thread-safe. */
    static final class Answers {

        private static final Log log = LogFactory.getLog(BoundedCalendar.class);

        /** Below Quartz's default misfire threshold, so that the wait costs no other trigger its fire. */
        private static final long PATIENCE_SECONDS = 3;

        private final Executor threads = Executors.newCachedThreadPool(Loop.daemons("leader-calendar"));
        private final String name;
        private CompletableFuture<Boolean> latest = CompletableFuture.completedFuture(true);
        private boolean failing;
        private volatile boolean failed;

        Answers(String name) {
            this.name = name;
        }

        /** The new calendar need not wait for the old one, but fires that were planned on a guess remain. */
        Answers afterReplacement() {
            Answers fresh = new Answers(name);
            fresh.failed = failed;
            return fresh;
        }

        boolean haveFailed() {
            return failed;
        }

        /** Empty if the calendar throws or is silent, and at once while an earlier question is open. */
        synchronized Optional<Boolean> ask(Calendar calendar, long instant) {
            if (!latest.isDone()) {
                return Optional.empty();
            }
            latest = CompletableFuture.supplyAsync(() -> calendar.isTimeIncluded(instant), threads);
            try {
                boolean included = latest.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
                failing = false;
                return Optional.of(included);
            } catch (ExecutionException | TimeoutException failure) {
                if (!failing) {
                    log.error("The triggers of the Quartz calendar " + name + " do not fire until it answers", failure);
                }
                failing = true;
            } catch (InterruptedException interruption) {
                Thread.currentThread().interrupt();
            }
            failed = true;
            return Optional.empty();
        }
    }
}
