package io.clusterboost.scheduler.internal.quartz;

import static io.clusterboost.scheduler.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.scheduler.AbstractLeaderElection;
import io.clusterboost.scheduler.BootNodes;
import io.clusterboost.scheduler.Fire;
import io.clusterboost.scheduler.Fires;
import io.clusterboost.scheduler.LeaderElection;
import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.PerCluster;
import io.clusterboost.scheduler.PerNode;
import io.clusterboost.scheduler.ScheduleManager;
import io.clusterboost.scheduler.TaskStatus;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.fires.LocalTask;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.timetable.FireRules;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.quartz.CronScheduleBuilder;
import org.quartz.DailyTimeIntervalScheduleBuilder;
import org.quartz.DisallowConcurrentExecution;
import org.quartz.InterruptableJob;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.JobExecutionContext;
import org.quartz.JobExecutionException;
import org.quartz.JobKey;
import org.quartz.PersistJobDataAfterExecution;
import org.quartz.Scheduler;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.quartz.impl.calendar.WeeklyCalendar;
import org.quartz.impl.matchers.EverythingMatcher;
import org.quartz.impl.matchers.KeyMatcher;
import org.quartz.listeners.TriggerListenerSupport;
import org.quartz.spi.OperableTrigger;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.jdbc.autoconfigure.DataSourceTransactionManagerAutoConfiguration;
import org.springframework.boot.quartz.autoconfigure.QuartzAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

@SuppressWarnings("JavaUtilDate")
class QuartzIT {

    @DisallowConcurrentExecution
    @PersistJobDataAfterExecution
    public static class Counting implements Job {
        @Autowired
        Fires fires;

        private String label;

        public void setLabel(String label) {
            this.label = label;
        }

        @Override
        public void execute(JobExecutionContext context) {
            context.getJobDetail().getJobDataMap().merge("count", 1, (before, one) -> (Integer) before + 1);
            boolean ownView = Fire.find()
                    .map(fire -> fire.scheduledAt()
                            .equals(context.getScheduledFireTime().toInstant()))
                    .orElse(true);
            fires.add(ownView && context.getTrigger().getKey().getGroup().equals("DEFAULT") ? label : "wrong context");
        }
    }

    @PerNode
    public static class Everywhere extends Counting {}

    @DisallowConcurrentExecution
    public static class Waiting implements InterruptableJob {
        private final CompletableFuture<Void> interrupted = new CompletableFuture<>();

        @Autowired
        Fires fires;

        @Override
        public void execute(JobExecutionContext context) {
            fires.add("waiting");
            interrupted.join();
            fires.add("interrupted");
        }

        @Override
        public void interrupt() {
            interrupted.complete(null);
        }
    }

    @PerCluster(interruptOnLeadershipLoss = true)
    public static class Stubborn extends Waiting {

        @Override
        public void interrupt() {
            super.interrupt();
            eventually().until(() -> !fires.of("test over").isEmpty());
        }
    }

    public static class Refiring implements Job {

        @Autowired
        Fires fires;

        @Override
        public void execute(JobExecutionContext context) throws JobExecutionException {
            fires.add("refiring");
            if (context.getRefireCount() < 2) {
                throw new JobExecutionException(true);
            }
        }
    }

    @AutoClose
    private final BootNodes nodes = new BootNodes();

    private final Fires fires = nodes.fires;

    @Test
    void triggersWithMadeUpNamesFireOnceAndKeepInjectionAndJobData() {
        node(Counting.class, () -> often("declared")).run(first -> {
            fires.awaitMore("declared", 3);
            eventually()
                    .until(() -> first.getBean(Scheduler.class)
                                            .getJobDetail(JobKey.jobKey("job"))
                                            .getJobDataMap()
                                            .get("count")
                                    instanceof Integer count
                            && count >= 3);
            node(Counting.class, () -> often("declared")).run(second -> {
                assertThat(BootNodes.tasks(second, TaskStatus.Scope.PER_CLUSTER))
                        .containsExactly("job [rate PT0.05S]");
                fires.awaitMore("declared", 3);
                first.close();
                fires.awaitInTermOf(second.getBean(LeaderElection.class), "declared");
            });
        });
        assertThat(fires.instants("declared")).doesNotHaveDuplicates().doesNotContain(Instant.EPOCH);
        assertThat(fires.of("wrong context")).isEmpty();
    }

    @Test
    void aFollowerFiresWhatIsAddedAtRunTimeAndCatchesUpAOneShot() {
        node(Counting.class, () -> once("declared"))
                .withPropertyValues("leader.candidate=false")
                .run(follower -> {
                    Scheduler quartz = follower.getBean(Scheduler.class);
                    quartz.scheduleJob(once("added"));
                    eventually()
                            .until(() -> fires.of("added").size() == 1
                                    && quartz.getTriggersOfJob(JobKey.jobKey("job"))
                                            .isEmpty());
                    assertThat(fires.of("declared")).isEmpty();
                    BootNodes.becomeCandidate(follower);
                    eventually().until(() -> fires.of("declared").size() == 1);
                });
    }

    @Test
    void aPerNodeJobFiresOnAFollower() {
        nodes.node().run(leader -> {
            BootNodes.awaitLeading(leader);
            node(Everywhere.class, () -> often("everywhere")).run(follower -> fires.awaitMore("everywhere", 2));
        });
    }

    @Test
    void aJobCanBeInterruptedAndItsTriggerRemoved() {
        Trigger trigger = once("");
        node(Waiting.class, () -> trigger).run(node -> {
            eventually().until(() -> fires.of("waiting").size() == 1);
            assertThat(node.getBean(Scheduler.class).interrupt(JobKey.jobKey("job")))
                    .isTrue();
            eventually().until(() -> fires.of("interrupted").size() == 1);
            node.getBean(Scheduler.class).deleteJob(JobKey.jobKey("job"));
            assertThat(BootNodes.tasks(node, TaskStatus.Scope.PER_CLUSTER)).isEmpty();
        });
    }

    @Test
    void aRefireStaysWithinItsClaim() {
        node(Refiring.class, () -> once("")).run(node -> {
            LocalTask task =
                    node.getBean(ElectionSchedules.class).tasks().named("job").get(0);
            eventually().until(task.future::isDone);

            assertThat(fires.instants("refiring"))
                    .hasSize(3)
                    .containsOnly(fires.instants("refiring").get(0));
            assertThat(task.counts.started).hasValue(1);
            assertThat(task.counts.ended(Outcome.SUCCEEDED)).hasValue(1);
        });
    }

    @Test
    void aLeaderInStandbyMakesWayForANodeThatIsNot() {
        node(Counting.class, () -> often("standby"))
                .withPropertyValues("spring.quartz.auto-startup=false")
                .run(standby -> {
                    BootNodes.awaitLeading(standby);
                    node(Counting.class, () -> often("active")).run(active -> fires.awaitMore("active", 2));
                });

        assertThat(fires.of("standby")).isEmpty();
    }

    @Test
    void aJobWhoseInterruptMethodHangsDoesNotHoldUpTheElection() {
        node(Stubborn.class, () -> once("")).run(node -> {
            eventually().until(() -> fires.of("waiting").size() == 1);
            LeaderElection election = node.getBean(LeaderElection.class);

            election.relinquishLeadership();

            eventually().until(() -> fires.of("interrupted").size() == 1 && election.isLeader());
            fires.add("test over");
        });
    }

    @Test
    void aClusteredStoreIsLeftAlone() {
        nodes.node().run(leader -> {
            BootNodes.awaitLeading(leader);
            node(Counting.class, () -> once("clustered"))
                    .withConfiguration(AutoConfigurations.of(DataSourceTransactionManagerAutoConfiguration.class))
                    .withPropertyValues(
                            "spring.quartz.job-store-type=jdbc",
                            "spring.quartz.jdbc.initialize-schema=always",
                            "spring.quartz.properties.org.quartz.jobStore.isClustered=true")
                    .run(follower -> {
                        eventually().until(() -> fires.of("clustered").size() == 1);
                        assertThat(follower.getBean(ScheduleManager.class).getTasks())
                                .isEmpty();
                        assertThat(follower.getBean(Scheduler.class).isInStandbyMode())
                                .isFalse();
                    });
        });
    }

    @Test
    void theTimetableFollowsZoneCalendarAndRepeatCount() {
        WeeklyCalendar weekdays = new WeeklyCalendar(TimeZone.getTimeZone("UTC"));
        weekdays.setDayExcluded(java.util.Calendar.SATURDAY, true);
        weekdays.setDayExcluded(java.util.Calendar.SUNDAY, true);
        Timetable cron = QuartzFailoverTest.timetable(
                (OperableTrigger) TriggerBuilder.newTrigger()
                        .startAt(new Date(0))
                        .withSchedule(CronScheduleBuilder.cronSchedule("0 0 9 * * ?")
                                .inTimeZone(TimeZone.getTimeZone("Europe/Berlin")))
                        .build(),
                weekdays,
                0,
                0);
        TaskRecord friday = FireRules.plan(
                cron, TaskRecord.NONE, Instant.parse("2026-10-23T00:00:00Z").toEpochMilli());
        assertThat(Instant.ofEpochMilli(friday.next())).isEqualTo("2026-10-23T07:00:00Z");
        assertThat(Instant.ofEpochMilli(cron.after(friday, friday.next()))).isEqualTo("2026-10-26T08:00:00Z");

        Timetable thrice = QuartzFailoverTest.timetable(
                (OperableTrigger) TriggerBuilder.newTrigger()
                        .startAt(new Date(5_500))
                        .withSchedule(SimpleScheduleBuilder.repeatSecondlyForTotalCount(3))
                        .build(),
                null,
                0,
                0);
        TaskRecord begunElsewhere = TaskRecord.NONE.startingAt(1_000);
        assertThat(thrice.after(begunElsewhere, 2_000)).isEqualTo(3_000);
        assertThat(thrice.after(begunElsewhere, 3_000)).isEqualTo(Timetable.NEVER);
    }

    @Test
    void aMovedOneShotFiresAgainAPostponedCronWaitsAndADailyCountEnds() {
        long noon = Instant.parse("2026-06-01T12:00:00Z").toEpochMilli();
        long evening = noon + Duration.ofHours(6).toMillis();
        TaskRecord firedAtNoon = TaskRecord.NONE.startingAt(noon).withLast(noon).withNext(Timetable.NEVER);
        Function<TriggerBuilder<?>, Timetable> justAfterNoon =
                trigger -> QuartzFailoverTest.timetable((OperableTrigger) trigger.build(), null, noon + 5, 600_000);

        Timetable moved = justAfterNoon.apply(TriggerBuilder.newTrigger().startAt(new Date(evening)));
        assertThat(FireRules.plan(moved, firedAtNoon, noon + 5).next()).isEqualTo(evening);

        Timetable postponed = justAfterNoon.apply(TriggerBuilder.newTrigger()
                .startAt(new Date(evening))
                .withSchedule(CronScheduleBuilder.cronSchedule("0 * * * * ?")));
        assertThat(FireRules.plan(postponed, firedAtNoon.withNext(noon + 60_000), noon + 5)
                        .next())
                .isEqualTo(evening);

        Timetable twice = justAfterNoon.apply(TriggerBuilder.newTrigger()
                .startAt(new Date(noon))
                .withSchedule(DailyTimeIntervalScheduleBuilder.dailyTimeIntervalSchedule()
                        .withIntervalInMinutes(1)
                        .withRepeatCount(1)));
        assertThat(twice.after(firedAtNoon, noon)).isEqualTo(noon + 60_000);
        assertThat(twice.after(firedAtNoon, noon + 60_000)).isEqualTo(Timetable.NEVER);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aListenersVetoEndsThatFireAlone(boolean matchedByKey) {
        Trigger trigger = often("declared");
        AtomicBoolean vetoing = new AtomicBoolean(true);
        TriggerListenerSupport listener = new TriggerListenerSupport() {
            @Override
            public String getName() {
                return "maintenance";
            }

            @Override
            public boolean vetoJobExecution(Trigger fired, JobExecutionContext context) {
                return vetoing.get();
            }
        };
        node(Counting.class, () -> trigger).run(node -> {
            node.getBean(Scheduler.class)
                    .getListenerManager()
                    .addTriggerListener(
                            listener,
                            matchedByKey ? KeyMatcher.keyEquals(trigger.getKey()) : EverythingMatcher.allTriggers());
            LocalTask task =
                    node.getBean(ElectionSchedules.class).tasks().named("job").get(0);
            eventually().until(() -> task.counts.ended(Outcome.VETOED).get() > 1);
            vetoing.set(false);
            fires.awaitMore("declared", 2);
        });
    }

    @Test
    void aJobThatDisallowsConcurrencyWaitsForItsRunOnAnotherNode() {
        node(Waiting.class, () -> often("")).run(first -> {
            eventually().until(() -> fires.of("waiting").size() == 1);
            node(Counting.class, () -> often("second")).run(second -> {
                first.getBean(AbstractLeaderElection.class).stop();
                BootNodes.awaitLeading(second);
                eventually()
                        .during(Duration.ofSeconds(1))
                        .until(() -> fires.of("second").isEmpty());
                first.getBean(Scheduler.class).interrupt(JobKey.jobKey("job"));
                fires.awaitMore("second", 1);
            });
        });
    }

    private ApplicationContextRunner node(Class<? extends Job> job, Supplier<Trigger> trigger) {
        return nodes.node()
                .withConfiguration(AutoConfigurations.of(QuartzAutoConfiguration.class))
                .withPropertyValues("spring.quartz.scheduler-name=" + UUID.randomUUID())
                .withBean(
                        JobDetail.class,
                        () -> JobBuilder.newJob(job)
                                .withIdentity("job")
                                .storeDurably()
                                .build())
                .withBean(Trigger.class, trigger);
    }

    private static Trigger once(String label) {
        return TriggerBuilder.newTrigger()
                .forJob("job")
                .usingJobData("label", label)
                .build();
    }

    private static Trigger often(String label) {
        return TriggerBuilder.newTrigger()
                .forJob("job")
                .usingJobData("label", label)
                .withSchedule(SimpleScheduleBuilder.simpleSchedule()
                        .withIntervalInMilliseconds(50)
                        .repeatForever())
                .build();
    }
}
