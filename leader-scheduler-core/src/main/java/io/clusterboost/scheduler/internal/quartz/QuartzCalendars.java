package io.clusterboost.scheduler.internal.quartz;

import io.clusterboost.scheduler.internal.support.PrivateFields;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.quartz.Calendar;
import org.quartz.JobExecutionContext;
import org.quartz.core.QuartzSchedulerThread;
import org.quartz.impl.calendar.BaseCalendar;
import org.quartz.simpl.RAMJobStore;
import org.quartz.spi.JobStore;
import org.quartz.spi.TriggerFiredBundle;

/**
 * Watches the calendars of an in-memory store. Quartz announces no new calendar, and asks each on its one scheduler
 * thread, under the store's lock. That thread is therefore given a {@link BoundedCalendar}. Thread-safe.
 */
final class QuartzCalendars {

    private static final String STORED = "calendarsByName";

    /** The latest calendar of each name that the scheduler thread has asked for. */
    private final Map<String, BoundedCalendar> current = new ConcurrentHashMap<>();

    /** @param onChange is told the name of each new calendar, under the store's lock */
    @SuppressWarnings("unchecked")
    void watch(JobStore store, Consumer<String> onChange) {
        if (store instanceof RAMJobStore) {
            synchronized (PrivateFields.read(store, "lock", Object.class)) {
                Stored watched = new Stored(PrivateFields.read(store, STORED, Map.class), onChange);
                PrivateFields.write(store, STORED, Map.class, watched);
            }
        }
    }

    /** Gives a job the application's own calendar, which it may cast. */
    static void unwrap(TriggerFiredBundle bundle) {
        if (bundle.getCalendar() instanceof BoundedCalendar bounded) {
            PrivateFields.write(bundle, "cal", Calendar.class, bounded.calendar());
        }
    }

    /** False if Quartz may have planned this fire on a guess, and the calendar does not confirm it now. */
    boolean confirms(JobExecutionContext fire) {
        String name = fire.getTrigger().getCalendarName();
        // Not the fire's own calendar: that may be a replaced one which hangs, and would block all later questions.
        BoundedCalendar latest = name == null ? null : current.get(name);
        return latest == null
                || !latest.answers().haveFailed()
                || latest.answers()
                        .ask(
                                (Calendar) latest.calendar().clone(),
                                fire.getScheduledFireTime().toInstant().toEpochMilli())
                        .orElse(false);
    }

    private static boolean isQuartzsOwn(@Nullable Calendar calendar) {
        return calendar == null
                || (calendar.getClass().getPackageName().equals(BaseCalendar.class.getPackageName())
                        && isQuartzsOwn(calendar.getBaseCalendar()));
    }

    @SuppressWarnings("serial") // A store is never serialized.
    private final class Stored extends HashMap<String, Calendar> {

        private final Consumer<String> onChange;

        Stored(Map<String, Calendar> present, Consumer<String> onChange) {
            super(present);
            this.onChange = onChange;
        }

        @Override
        public @Nullable Calendar put(String name, Calendar calendar) {
            current.computeIfPresent(
                    name,
                    (same, earlier) ->
                            new BoundedCalendar(calendar, earlier.answers().afterReplacement()));
            onChange.accept(name);
            return super.put(name, calendar);
        }

        @Override
        public @Nullable Calendar get(Object name) {
            Calendar calendar = super.get(name);
            return calendar != null
                            && Thread.currentThread() instanceof QuartzSchedulerThread
                            && !isQuartzsOwn(calendar)
                    ? current.computeIfAbsent(
                            (String) name, first -> new BoundedCalendar(calendar, new BoundedCalendar.Answers(first)))
                    : calendar;
        }
    }
}
