package io.clusterboost.combined;

import io.clusterboost.jobs.Inbox;
import io.clusterboost.jobs.Routine;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.builder.SimpleJobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.annotation.EnableScheduling;

/** An application that uses each feature that touches the database. */
@EnableAutoConfiguration(excludeName = "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration")
@EnableScheduling
@Import({Shop.Ticker.class, Shop.Echo.class})
class EveryFeature {

    /** Each has the columns of an {@link Item}, and ends with the ids of the table {@code item}. */
    static final List<String> TARGETS = List.of(
            "copied", "enriched", "loaded", "replaced", "checked", "frozen", "synced", "staged", "daily", "received");

    record Item(long id, String name) {}

    final Set<Long> sent = ConcurrentHashMap.newKeySet();

    private final JobRepository repository;
    private final ParallelSteps steps;
    private final Readers read;
    private final Writers write;

    EveryFeature(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        this.repository = repository;
        this.steps = steps;
        this.read = read;
        this.write = write;
    }

    @Bean
    Job common(@Value("${folder}") Path folder) {
        Path file = folder.resolve("items.csv");
        return job(
                "common",
                fromItems("copy").write(write.table("copied", Item.class)).build(),
                fromItems("enrich")
                        .lookUp(Item::id, read.table("item", Item.class), (item, found) -> found)
                        .call((item, key) -> item)
                        .write(write.table("enriched", Item.class).upsert())
                        .thenSend((item, key) -> sent.add(item.id()))
                        .build(),
                fromItems("export").export(write.csv(file, Item.class)).build(),
                steps.named("load")
                        .read(job -> read.csv(file.toString(), Item.class).staged())
                        .write(write.table("loaded", Item.class))
                        .build(),
                fromItems("replace")
                        .export(write.table("replaced", Item.class).replace())
                        .build(),
                fromItems("reject")
                        .processMany(item -> List.of(item, new Item(-item.id(), item.id() == 1 ? null : "spare")))
                        .process(item -> "spare".equals(item.name()) ? null : item)
                        .write(write.table("spoilt", Item.class))
                        .rejectLimit(5)
                        .build());
    }

    /** These need the rights for single features. */
    @Bean
    Job demanding() {
        return job(
                "demanding",
                steps.named("snapshot")
                        .read(read.table("item", Item.class).snapshot())
                        .write(write.table("frozen", Item.class))
                        .build(),
                steps.named("changes")
                        .read(read.table("item", Item.class).changedSinceLastRun("changed_at"))
                        .write(write.table("synced", Item.class).upsert())
                        .build(),
                fromItems("stage")
                        .export(write.table("staged", Item.class).replace())
                        .build());
    }

    @Bean
    Job scheduled() {
        return upserting("scheduled", "checked");
    }

    @Bean
    Job daily() {
        return upserting("daily", "daily");
    }

    /** The user is given no right to its target. */
    @Bean
    Job forbidden() {
        return upserting("forbidden", "forbidden");
    }

    @Bean
    Routine night(Job daily) {
        return Routine.named("night").daily("02:00", ZoneOffset.UTC).run(daily).build();
    }

    @Bean
    Job receive() {
        return job(
                "receive",
                steps.named("receive")
                        .read(job -> read.csv(job.getString(Inbox.FILE), Item.class))
                        .write(write.table("received", Item.class))
                        .build());
    }

    @Bean
    Inbox arrivals(Job receive, @Value("${folder}") Path folder) {
        return Inbox.named("arrivals")
                .watch(folder.resolve("in").toString())
                .settleTime(Duration.ofMillis(100))
                .run(receive)
                .build();
    }

    private Job upserting(String name, String table) {
        return job(
                name,
                fromItems(name).write(write.table(table, Item.class).upsert()).build());
    }

    private ParallelSteps.Reading<Item, Item> fromItems(String step) {
        return steps.named(step).read(read.table("item", Item.class));
    }

    private Job job(String name, Step first, Step... others) {
        SimpleJobBuilder job = new JobBuilder(name, repository).start(first);
        List.of(others).forEach(job::next);
        return job.build();
    }
}
