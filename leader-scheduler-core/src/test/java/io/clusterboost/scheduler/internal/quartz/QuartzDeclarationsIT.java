package io.clusterboost.scheduler.internal.quartz;

import static io.clusterboost.scheduler.Patience.eventually;
import static io.clusterboost.scheduler.TaskStatus.Scope.PER_CLUSTER;
import static io.clusterboost.scheduler.TaskStatus.Scope.PER_NODE;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.scheduler.BootNodes;
import io.clusterboost.scheduler.Fires;
import io.clusterboost.scheduler.LeaderElection;
import io.clusterboost.scheduler.PerNode;
import io.clusterboost.scheduler.ScheduleManager;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.fires.Launcher;
import io.clusterboost.scheduler.internal.fires.LocalTask;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDataMap;
import org.quartz.JobDetail;
import org.quartz.JobExecutionContext;
import org.quartz.JobExecutionException;
import org.quartz.JobKey;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.TriggerBuilder;
import org.quartz.TriggerKey;
import org.quartz.impl.StdSchedulerFactory;
import org.quartz.impl.calendar.BaseCalendar;
import org.quartz.impl.calendar.HolidayCalendar;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.quartz.autoconfigure.QuartzAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.scheduling.quartz.CronTriggerFactoryBean;
import org.springframework.scheduling.quartz.MethodInvokingJobDetailFactoryBean;
import org.springframework.scheduling.quartz.SchedulerFactoryBean;

/**
 * However a Quartz trigger is declared or changed, it fires once per cluster, is listed as per-node, or is refused. It runs
 * alone, since a node gates or lists every scheduler in its JVM that is no bean.
 */
@Isolated
@SuppressWarnings("JavaUtilDate")
class QuartzDeclarationsIT {

    @FunctionalInterface
    interface Body {
        void run(JobExecutionContext context) throws SchedulerException;
    }

    /** Runs the body in its job data, so that any job factory will do. */
    public static class Scripted implements Job {
        @Override
        public void execute(JobExecutionContext context) throws JobExecutionException {
            try {
                ((Body) context.getMergedJobDataMap().get("body")).run(context);
            } catch (SchedulerException failure) {
                throw new JobExecutionException(failure);
            }
        }
    }

    public static class Target {
        public void export() {}

        @PerNode
        public void refresh() {}
    }

    @FunctionalInterface
    interface SetUp {
        void apply(Scheduler scheduler) throws Exception;
    }

    @AutoClose
    private final BootNodes nodes = new BootNodes();

    private final Fires fires = nodes.fires;

    @Test
    void unnamedFactoryBeansGiveNamesWithoutAHashAndTheTargetsAnnotationsCount() {
        node(quartz -> {
                    for (String method : List.of("export", "refresh")) {
                        MethodInvokingJobDetailFactoryBean job = new MethodInvokingJobDetailFactoryBean();
                        job.setTargetObject(new Target());
                        job.setTargetMethod(method);
                        job.afterPropertiesSet();
                        CronTriggerFactoryBean trigger = new CronTriggerFactoryBean();
                        trigger.setJobDetail(job.getObject());
                        trigger.setCronExpression("0 0 2 * * ?");
                        trigger.afterPropertiesSet();
                        quartz.scheduleJob(job.getObject(), trigger.getObject());
                    }
                })
                .run(node -> {
                    assertThat(BootNodes.tasks(node, PER_CLUSTER))
                            .containsExactly(Target.class.getName() + ".export [cron 0 0 2 * * ?]");
                    assertThat(BootNodes.tasks(node, PER_NODE)).containsExactly(Target.class.getName() + ".refresh");
                });
    }

    @ParameterizedTest
    @CsvSource({
        "(inner bean)#5e25a92e, job",
        "(inner bean)#5e25a92e#1, job",
        "org.springframework.scheduling.quartz.CronTriggerFactoryBean#3c0a50da, job",
        "order#1234, job.order#1234",
        "com.acme.Nightly#0, job.com.acme.Nightly#0"
    })
    void onlyAKeyWithAnIdentityHashIsLeftOutOfTheName(String key, String name) {
        assertThat(QuartzNames.of(
                        job("job", context -> {}), often().withIdentity(key).build()))
                .isEqualTo(name);
    }

    @Test
    void aTriggerThatABeanAddsAfterTheFirstFireIsStillPerCluster() {
        node(quartz -> {
                    quartz.scheduleJob(
                            noting("early"), TriggerBuilder.newTrigger().build());
                    quartz.start();
                    eventually()
                            .until(() -> quartz.getTriggersOfJob(JobKey.jobKey("early"))
                                    .isEmpty());
                    quartz.scheduleJob(noting("late"), often().build());
                })
                .run(node -> awaitClaimed(node, "early", "late"));
    }

    @Test
    void twoTriggersThatCannotBeToldApartFailTheStartUp() {
        node(quartz -> quartz.scheduleJob(
                        noting("job"),
                        Set.of(often().build(), often().withPriority(1).build()),
                        false))
                .run(node ->
                        assertThat(node).getFailure().hasMessageContainingAll("job [rate PT0.05S]", "withIdentity"));
    }

    @Test
    void aJobFactoryThatIsSetLaterMakesTheJobsOfClaimedFires() {
        node(quartz -> quartz.scheduleJob(noting("job"), often().build())).run(node -> {
            node.getBean(Scheduler.class).setJobFactory((bundle, scheduler) -> context -> fires.add("own"));

            fires.awaitMore("own", 4);
            awaitClaimed(node, "own");
        });
    }

    @Test
    void aSchedulerFromQuartzsOwnFactoryIsGatedAsABeanAndListedIfItIsOlderThanTheContext() throws SchedulerException {
        Scheduler bean = plainScheduler();
        Scheduler stray = plainScheduler();
        bean.scheduleJob(noting("job"), often().build());
        stray.start();
        try {
            nodes.node().withBean(Scheduler.class, () -> bean).run(node -> {
                bean.start();
                awaitClaimed(node, "job");
                assertThat(BootNodes.tasks(node, PER_NODE))
                        .containsExactly("Quartz scheduler " + stray.getSchedulerName());
            });
        } finally {
            bean.shutdown();
            stray.shutdown();
        }
    }

    @Test
    void aSchedulerThatABeanMakesAndStartsForItselfIsHeldUntilItIsGated() throws SchedulerException {
        CompletableFuture<Scheduler> made = new CompletableFuture<>();
        try {
            node(unused -> {
                        Scheduler own = plainScheduler();
                        made.complete(own);
                        own.start();
                        own.scheduleJob(
                                noting("job"),
                                often().startAt(new Date(System.currentTimeMillis() + 1000))
                                        .build());
                    })
                    .withBean(
                            InitializingBean.class,
                            () -> () -> assertThat(made.getNow(null).isInStandbyMode())
                                    .isTrue())
                    .run(node -> awaitClaimed(node, "job"));
        } finally {
            made.getNow(null).shutdown();
        }
    }

    @Test
    void theSchedulerOfAChildContextIsGated() {
        nodes.node()
                .run(parent -> new ApplicationContextRunner()
                        .withParent(parent)
                        .withBean(SchedulerFactoryBean.class, this::withOneTrigger)
                        .run(child -> assertThat(BootNodes.tasks(parent, PER_CLUSTER))
                                .containsExactly("job [rate PT0.05S]")));
    }

    @Test
    void theSchedulerOfAParentContextIsListed() {
        new ApplicationContextRunner()
                .withBean("outer", SchedulerFactoryBean.class, this::withOneTrigger)
                .run(parent -> nodes.node()
                        .withParent(parent)
                        .run(node ->
                                assertThat(BootNodes.tasks(node, PER_NODE)).containsExactly("Quartz scheduler outer")));
    }

    @Test
    void aTriggerWhoseNameBeginsLikeThoseOfTriggerJobIsPerCluster() {
        node(quartz -> quartz.scheduleJob(
                        noting("job"), often().withIdentity("MT_payments").build()))
                .run(node -> awaitClaimed(node, "job"));
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void aJobThatReschedulesItsOwnTriggerStaysPerClusterThroughAHandover(boolean oneShot, boolean sameKey) {
        Supplier<TriggerBuilder<?>> trigger = () -> (oneShot ? TriggerBuilder.newTrigger() : often())
                .withIdentity(sameKey ? TriggerKey.triggerKey("trigger") : null)
                .startAt(new Date(System.currentTimeMillis() + 100));
        Body body = context -> {
            context.getScheduler()
                    .rescheduleJob(context.getTrigger().getKey(), trigger.get().build());
            fires.add("again");
        };
        ApplicationContextRunner node = node(
                quartz -> quartz.scheduleJob(job("job", body), trigger.get().build()));

        node.run(first -> node.run(second -> {
            fires.awaitMore("again", 3);
            first.close();
            fires.awaitMore("again", 3);
            awaitClaimed(second, "again");
        }));

        assertThat(fires.instants("again")).doesNotHaveDuplicates();
    }

    @Test
    void aHolidayThatIsAddedAtRunTimeIsKeptAndOneThatIsRemovedIsNot() {
        long day = Duration.ofDays(1).toMillis();
        long now = System.currentTimeMillis();
        node(quartz -> {
                    quartz.addCalendar("holidays", new HolidayCalendar(), false, false);
                    quartz.scheduleJob(
                            noting("job"),
                            TriggerBuilder.newTrigger()
                                    .withSchedule(SimpleScheduleBuilder.repeatSecondlyForever())
                                    .modifiedByCalendar("holidays")
                                    .build());
                })
                .run(node -> {
                    Scheduler quartz = node.getBean(Scheduler.class);
                    fires.awaitMore("job", 1);

                    quartz.addCalendar("holidays", QuartzCases.holidays(null, now, now + day), true, true);
                    eventually()
                            .until(() -> node.getBean(ScheduleManager.class)
                                            .getTasks()
                                            .get(0)
                                            .nextFire()
                                            .toEpochMilli()
                                    > now + day);

                    quartz.addCalendar("holidays", new HolidayCalendar(), true, true);
                    fires.awaitMore("job", 1);
                });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCalendarThatHangsOrThrowsStopsItsOwnTriggersAloneUntilItIsReplaced(boolean hangs) {
        AtomicBoolean broken = new AtomicBoolean();
        CompletableFuture<Void> release = new CompletableFuture<>();
        @SuppressWarnings("serial")
        BaseCalendar calendar = new BaseCalendar() {
            @Override
            public boolean isTimeIncluded(long time) {
                if (broken.get() && hangs) {
                    release.join();
                } else if (broken.get()) {
                    throw new StackOverflowError();
                }
                return true;
            }
        };
        node(quartz -> {
                    quartz.addCalendar("days", calendar, false, false);
                    quartz.scheduleJob(
                            noting("job"), often().modifiedByCalendar("days").build());
                    quartz.scheduleJob(noting("other"), often().build());
                })
                .run(node -> {
                    Scheduler quartz = node.getBean(Scheduler.class);
                    CompletableFuture<JobExecutionContext> earlyFire = new CompletableFuture<>();
                    Body local = context -> {
                        earlyFire.complete(context);
                        fires.add(context.getCalendar() instanceof BaseCalendar ? "local" : "wrapped");
                    };
                    quartz.scheduleJob(
                            job("local", local),
                            often().modifiedByCalendar("days").build());
                    fires.awaitMore("job", 1);
                    fires.awaitMore("local", 1);
                    broken.set(true);
                    try {
                        fires.awaitMore("other", 10);
                        int before = fires.of("local").size() + fires.of("job").size();
                        fires.awaitMore("other", 10);
                        assertThat(fires.of("local").size() + fires.of("job").size())
                                .isEqualTo(before);

                        quartz.addCalendar("days", new BaseCalendar(), true, true);
                        // A fire that reaches its thread only now still carries the broken calendar.
                        JobExecutionContext late = earlyFire.join();
                        assertThat(quartz.getListenerManager()
                                        .getTriggerListener(QuartzGate.class.getName())
                                        .vetoJobExecution(late.getTrigger(), late))
                                .isFalse();
                        fires.awaitMore("job", 2);
                        fires.awaitMore("local", 2);
                    } finally {
                        release.complete(null);
                    }
                });
        assertThat(fires.of("wrapped")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatFellDueDuringAStandbyOrAPauseIsAMisfire(boolean standby) {
        node(quartz -> quartz.scheduleJob(noting("job"), often().build()))
                .withPropertyValues("spring.quartz.properties.org.quartz.jobStore.misfireThreshold=100")
                .run(node -> {
                    Scheduler quartz = node.getBean(Scheduler.class);
                    LocalTask task = node.getBean(ElectionSchedules.class)
                            .tasks()
                            .named("job")
                            .get(0);
                    fires.awaitMore("job", 1);
                    long dropped = task.counts.dropped.get();
                    SetUp stop = standby ? Scheduler::standby : Scheduler::pauseAll;
                    SetUp goOn = standby ? Scheduler::start : Scheduler::resumeAll;

                    stop.apply(quartz);
                    eventually().until(() -> task.next < System.currentTimeMillis() - 1000);
                    goOn.apply(quartz);

                    eventually().until(() -> task.counts.dropped.get() > dropped);
                });
    }

    @Test
    void aJobFindsItselfAmongTheExecutingJobs() {
        Body body = context -> fires.add(
                context.getScheduler().getCurrentlyExecutingJobs().equals(List.of(context)) ? "alone" : "not alone");

        node(quartz -> quartz.scheduleJob(
                        job("job", body), TriggerBuilder.newTrigger().build()))
                .run(node -> awaitClaimed(node, "alone"));
    }

    @Test
    void theMisfireThresholdIsTheStores() {
        node(quartz -> quartz.scheduleJob(noting("job"), often().build()))
                .withPropertyValues("spring.quartz.properties.org.quartz.jobStore.misfireThreshold=123000")
                .run(node -> assertThat(node.getBean(ElectionSchedules.class)
                                .tasks()
                                .named("job")
                                .get(0)
                                .spec
                                .options()
                                .misfireThreshold())
                        .hasSeconds(123));
    }

    @Test
    void aPausedTriggerIsHeldBackUntilItIsResumed() {
        node(quartz -> quartz.scheduleJob(noting("job"), often().build())).run(node -> {
            Launcher launcher =
                    node.getBean(ElectionSchedules.class).tasks().named("job").get(0).launcher;

            node.getBean(Scheduler.class).pauseAll();
            assertThat(launcher.isReady()).isFalse();

            node.getBean(Scheduler.class).resumeJob(JobKey.jobKey("job"));
            assertThat(launcher.isReady()).isTrue();
        });
    }

    /** A bean sets the scheduler up while the context starts. */
    private ApplicationContextRunner node(SetUp setUp) {
        return nodes.node()
                .withConfiguration(AutoConfigurations.of(QuartzAutoConfiguration.class))
                .withPropertyValues("spring.quartz.scheduler-name=" + UUID.randomUUID())
                .withBean(SetUp.class, () -> setUp)
                .withBean(SettingUp.class);
    }

    record SettingUp(Scheduler scheduler, SetUp setUp) implements InitializingBean {
        @Override
        public void afterPropertiesSet() throws Exception {
            setUp.apply(scheduler);
        }
    }

    private void awaitClaimed(ApplicationContext node, String... labels) {
        for (String label : labels) {
            fires.awaitInTermOf(node.getBean(LeaderElection.class), label);
            assertThat(fires.instants(label)).doesNotContain(Instant.EPOCH);
        }
    }

    private SchedulerFactoryBean withOneTrigger() {
        SchedulerFactoryBean factory = new SchedulerFactoryBean();
        factory.setJobDetails(noting("job").getJobBuilder().storeDurably().build());
        factory.setTriggers(often().forJob("job").build());
        return factory;
    }

    private JobDetail noting(String label) {
        return job(label, context -> fires.add(label));
    }

    private static JobDetail job(String name, Body body) {
        return JobBuilder.newJob(Scripted.class)
                .withIdentity(name)
                .usingJobData(new JobDataMap(Map.of("body", body)))
                .build();
    }

    private static TriggerBuilder<?> often() {
        return TriggerBuilder.newTrigger()
                .withSchedule(SimpleScheduleBuilder.simpleSchedule()
                        .withIntervalInMilliseconds(50)
                        .repeatForever());
    }

    private static Scheduler plainScheduler() throws SchedulerException {
        Properties settings = new Properties();
        settings.setProperty(
                "org.quartz.scheduler.instanceName", UUID.randomUUID().toString());
        settings.setProperty("org.quartz.threadPool.threadCount", "2");
        return new StdSchedulerFactory(settings).getScheduler();
    }
}
