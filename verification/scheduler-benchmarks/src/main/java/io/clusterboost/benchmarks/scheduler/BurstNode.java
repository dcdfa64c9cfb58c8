package io.clusterboost.benchmarks.scheduler;

import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.Schedules;
import io.clusterboost.scheduler.NamedTask;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.javacrumbs.shedlock.core.LockProvider;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.support.CronTrigger;

/** Has 1,000 empty tasks under each contestant. They take turns, each at its own second of a 10-second cycle. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class BurstNode {

    static final int TASKS = 1000;
    static final long CYCLE_MILLIS = 10_000;
    static final Map<String, Integer> SECONDS = Map.of("ours", 0, "shedlock", 2, "db-scheduler", 6);

    private final Queue<String> starts = new ConcurrentLinkedQueue<>();

    private BurstNode() {}

    public static void main(String[] arguments) throws IOException {
        new BurstNode().run(new NodeParts(arguments), Integer.parseInt(arguments[3]));
    }

    private void run(NodeParts parts, int threads) throws IOException {
        parts.pool.setMaximumPoolSize(threads + 2);
        TaskScheduler ours = parts.oursInDatabase(threads);
        TaskScheduler plain = NodeParts.threads(threads);
        LockProvider locks = parts.shedLockInDatabase();
        List<RecurringTask<Void>> recurring = new ArrayList<>();
        for (int number = 0; number < TASKS; number++) {
            String name = "task-" + number;
            ours.schedule(new NamedTask(name, () -> started("ours")), new CronTrigger(cron("ours")));
            plain.schedule(
                    () -> NodeParts.underShedLock(locks, name, () -> started("shedlock")),
                    new CronTrigger(cron("shedlock")));
            recurring.add(Tasks.recurring(name, Schedules.cron(cron("db-scheduler")))
                    .execute((task, context) -> started("db-scheduler")));
        }
        // Its fastest documented strategy, and a poll a hundred times as frequent as its default.
        com.github.kagkarlsson.scheduler.Scheduler.create(parts.pool)
                .startTasks(recurring)
                .threads(threads)
                .pollingInterval(Duration.ofMillis(100))
                .pollUsingLockAndFetch(1.0, 4.0)
                .build()
                .start();
        NodeParts.threads(1).schedule(this::report, new CronTrigger("9/10 * * * * *"));
        parts.serve();
    }

    private static String cron(String contestant) {
        return SECONDS.get(contestant) + "/10 * * * * *";
    }

    private void started(String contestant) {
        starts.add("started " + contestant + " " + System.currentTimeMillis() + "\n");
    }

    /** Between the turns, so that printing slows nobody. */
    private void report() {
        System.out.print(
                Stream.generate(starts::poll).takeWhile(Objects::nonNull).collect(Collectors.joining()));
    }
}
