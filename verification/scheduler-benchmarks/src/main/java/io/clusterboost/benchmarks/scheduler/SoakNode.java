package io.clusterboost.benchmarks.scheduler;

import io.clusterboost.scheduler.Fire;
import io.clusterboost.scheduler.NamedTask;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.sql.DataSource;
import net.javacrumbs.shedlock.core.LockProvider;
import org.quartz.CronScheduleBuilder;
import org.quartz.DisallowConcurrentExecution;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.JobExecutionContext;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.TriggerBuilder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.quartz.SchedulerFactoryBean;
import org.springframework.scheduling.support.CronTrigger;

/**
 * Runs a 10-second cron and a 10-second fixed rate under every contestant at once. All nodes start the rate on the same
 * grid, half a period after the cron, which ShedLock needs in order to have instants at all.
 */
@SuppressWarnings({"FutureReturnValueIgnored", "JavaUtilDate"})
public final class SoakNode {

    static final Duration PERIOD = Duration.ofSeconds(10);
    static final Duration WORK = Duration.ofMillis(100);

    private static final String CRON = "*/10 * * * * ?";

    private SoakNode() {}

    public static void main(String[] arguments) throws Exception {
        NodeParts parts = new NodeParts(arguments);
        ours("ours/postgres", parts.oursInDatabase(2));
        ours("ours/zookeeper", parts.oursInZooKeeper(arguments[3], 2));
        shedLock("shedlock/postgres", parts.shedLockInDatabase());
        quartz(parts.pool);
        parts.serve();
    }

    private static void work(String task, long instant) {
        System.out.println("fired " + task + " " + instant + " " + System.currentTimeMillis());
        LockSupport.parkNanos(WORK.toNanos());
    }

    /** Far enough ahead that no contestant is still starting. */
    private static Instant rateStart() {
        long period = PERIOD.toMillis();
        return Instant.ofEpochMilli((System.currentTimeMillis() / period + 1) * period + period / 2);
    }

    private static void ours(String name, TaskScheduler scheduler) {
        scheduler.schedule(
                new NamedTask(
                        "cron",
                        () -> work(name + "/cron", Fire.current().scheduledAt().toEpochMilli())),
                new CronTrigger(CRON));
        scheduler.scheduleAtFixedRate(
                new NamedTask(
                        "rate",
                        () -> work(name + "/rate", Fire.current().scheduledAt().toEpochMilli())),
                rateStart(),
                PERIOD);
    }

    private static void shedLock(String name, LockProvider locks) {
        TaskScheduler scheduler = NodeParts.threads(2);
        CronTrigger cron = new CronTrigger(CRON);
        AtomicLong cronInstant = new AtomicLong();
        scheduler.schedule(
                () -> NodeParts.underShedLock(locks, "cron", () -> work(name + "/cron", cronInstant.get())),
                context -> {
                    Instant next = Objects.requireNonNull(cron.nextExecution(context));
                    cronInstant.set(next.toEpochMilli());
                    return next;
                });
        Instant start = rateStart();
        AtomicLong rateInstant = new AtomicLong(start.toEpochMilli());
        Runnable rate = () -> {
            long instant = rateInstant.getAndAdd(PERIOD.toMillis());
            NodeParts.underShedLock(locks, "rate", () -> work(name + "/rate", instant));
        };
        scheduler.scheduleAtFixedRate(rate, start, PERIOD);
    }

    private static void quartz(DataSource pool) throws Exception {
        Properties clustered = new Properties();
        clustered.setProperty("org.quartz.scheduler.instanceId", "AUTO");
        clustered.setProperty("org.quartz.jobStore.isClustered", "true");
        clustered.setProperty(
                "org.quartz.jobStore.driverDelegateClass", "org.quartz.impl.jdbcjobstore.PostgreSQLDelegate");
        SchedulerFactoryBean quartz = new SchedulerFactoryBean();
        quartz.setSchedulerName("soak");
        quartz.setDataSource(pool);
        quartz.setTransactionManager(new DataSourceTransactionManager(pool));
        quartz.setQuartzProperties(clustered);
        quartz.setJobDetails(Stream.of("cron", "rate")
                .map(name -> JobBuilder.newJob(QuartzWork.class)
                        .withIdentity(name)
                        .storeDurably()
                        .build())
                .toArray(JobDetail[]::new));
        quartz.setTriggers(
                TriggerBuilder.newTrigger()
                        .withIdentity("cron")
                        .forJob("cron")
                        .withSchedule(CronScheduleBuilder.cronSchedule(CRON))
                        .build(),
                TriggerBuilder.newTrigger()
                        .withIdentity("rate")
                        .forJob("rate")
                        .startAt(Date.from(rateStart()))
                        .withSchedule(SimpleScheduleBuilder.repeatSecondlyForever((int) PERIOD.toSeconds()))
                        .build());
        quartz.afterPropertiesSet();
        quartz.start();
    }

    @DisallowConcurrentExecution
    public static final class QuartzWork implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            work(
                    "quartz/postgres/" + context.getJobDetail().getKey().getName(),
                    context.getScheduledFireTime().getTime());
        }
    }
}
