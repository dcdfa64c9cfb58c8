package io.clusterboost.combined;

import io.clusterboost.jobs.Inbox;
import io.clusterboost.jobs.Routine;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.Readers;
import io.clusterboost.scheduler.PerCluster;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

/** The application that writes and opens the stored samples. They hold runs of its jobs, so add jobs and change none. */
@EnableAutoConfiguration(excludeName = "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration")
@EnableScheduling
class Depot {

    /** Relative, since the samples hold it. */
    static final Path FOLDER = Path.of("target", "stored-sample");

    static final int ITEMS = 100;
    static final int FAILING_ITEM = 52;

    /** A replace keeps unchanged rows in their compact form only if a chunk has a few hundred. */
    static final int RATES_PER_CHUNK = 300;

    static final LocalDate FIRST_DAY = LocalDate.of(2026, 1, 1);
    static final LocalDate LAST_DAY = FIRST_DAY.plusDays(2);

    record Item(long id, String name) {}

    final List<Long> sent = new CopyOnWriteArrayList<>();

    /** The steps that this node has seen begin with the first row. */
    final Set<String> begun = ConcurrentHashMap.newKeySet();

    /** While this is set, the jobs fail half-way, and the job {@code spread} waits for the {@link #gate}. */
    volatile boolean troubled;

    final CountDownLatch gate = new CountDownLatch(1);

    private final JobRepository repository;
    private final ParallelSteps steps;
    private final Readers read;
    private final Writers write;

    Depot(
            JobRepository repository,
            ParallelSteps steps,
            Readers read,
            Writers write,
            @Value("${troubled:false}") boolean troubled) {
        this.repository = repository;
        this.steps = steps;
        this.read = read;
        this.write = write;
        this.troubled = troubled;
    }

    @Bean
    Job load() {
        return job(steps.named("load")
                .read(job -> read.csv(FOLDER.resolve("items.csv").toString(), Item.class)
                        .staged())
                .process(item -> pass("load", item, FAILING_ITEM))
                .write(write.table("loaded", Item.class))
                .rejectLimit(5)
                .partitions(1)
                .build());
    }

    @Bean
    Job send() {
        return job(steps.named("send")
                .read(read.table("item", Item.class))
                .write(write.table("announced", Item.class))
                .thenSend((Item item, String key) ->
                        sent.add(pass("send", item, FAILING_ITEM).id()))
                .inOrderOf(item -> "all")
                .sequential()
                .build());
    }

    @Bean
    Job freeze() {
        return job(steps.named("freeze")
                .read(read.table("price", Item.class).snapshot())
                .process(item -> pass("freeze", item, FAILING_ITEM))
                .write(write.table("frozen", Item.class))
                .partitions(1)
                .build());
    }

    @Bean
    Job sync() {
        return job(steps.named("sync")
                .read(read.table("price", Item.class).changedSinceLastRun("changed_at"))
                .process(item -> pass("sync", item, FAILING_ITEM))
                .write(write.table("synced", Item.class).upsert())
                .partitions(1)
                .build());
    }

    @Bean
    Job replace() {
        return job(steps.named("replace")
                .read(read.table("rate", Item.class).snapshot())
                .process(item -> {
                    if (item.name().equals("void")) {
                        throw new BadDataException("The rate is void");
                    }
                    return pass("replace", item, 2 * RATES_PER_CHUNK);
                })
                .export(write.table("replaced", Item.class).replace().where("id > :least", "least", 0))
                .rejectLimit(5)
                .chunkSize(RATES_PER_CHUNK)
                .partitions(1)
                .build());
    }

    @Bean
    Job spread() {
        return job(steps.named("spread")
                .read(read.table("item", Item.class))
                .call((item, key) -> item)
                .process(item -> {
                    if (troubled && item.id() % 25 == 23) {
                        gate.await();
                    }
                    return item;
                })
                .write(write.table("called", Item.class))
                .partitions(4)
                .build());
    }

    /** Each day has a third of the items. The failing one belongs to the second day. */
    @Bean
    Job daily() {
        return job(steps.named("daily")
                .read(job -> read.table("item", Item.class)
                        .where(
                                "mod(id, 3) + 1 = :day",
                                "day",
                                job.getLocalDate("day").getDayOfMonth()))
                .process(item -> pass("daily", item, FAILING_ITEM))
                .write(write.table("daily", Item.class))
                .partitions(1)
                .build());
    }

    @Bean
    Routine night(Job daily) {
        return Routine.named("night")
                .daily("02:00", ZoneOffset.UTC)
                .calendar(date -> !date.isAfter(LAST_DAY))
                .run(daily)
                .build();
    }

    @Bean
    Job scheduled() {
        return job(steps.named("scheduled")
                .read(read.table("item", Item.class))
                .write(write.table("copied", Item.class))
                .build());
    }

    @Bean
    Job receive() {
        return job(steps.named("receive")
                .read(job -> read.csv(job.getString(Inbox.FILE), Item.class))
                .process(item -> pass("receive", item, FAILING_ITEM))
                .write(write.table("received", Item.class))
                .partitions(1)
                .build());
    }

    @Bean
    Inbox arrivals(Job receive) {
        return Inbox.named("arrivals")
                .watch(FOLDER.resolve("in").toString())
                .settleTime(Duration.ofMillis(100))
                .run(receive)
                .build();
    }

    @Scheduled(fixedDelay = 36_500, timeUnit = TimeUnit.DAYS)
    @PerCluster(catchUp = "36500d") // However old the sample is, this must not run again.
    void sweep() {
        if (troubled) {
            throw new IllegalStateException("The broom is missing");
        }
    }

    private Item pass(String step, Item item, long failing) {
        if (troubled && item.id() == failing) {
            throw new IllegalStateException("Item " + failing + " is stuck");
        }
        if (item.id() == 1) {
            begun.add(step);
        }
        return item;
    }

    private Job job(Step step) {
        return new JobBuilder(step.getName(), repository).start(step).build();
    }
}
