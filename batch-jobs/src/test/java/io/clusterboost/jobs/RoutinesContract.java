package io.clusterboost.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.jobs.RoutineRun.State;
import io.clusterboost.jobs.internal.routine.RoutineDesk;
import io.clusterboost.test.TestDatabase;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.core.step.tasklet.Tasklet;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.EventListener;
import org.springframework.util.Assert;

/** Nodes that share a database and a clock, with no cluster: what must hold on each kind of database. */
@Timeout(60)
abstract class RoutinesContract {

    static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    static final LocalDate TODAY = LocalDate.of(2027, 1, 4);

    /** What the nodes share. Work is named as a job and its date. */
    static final class World extends Clock {

        final List<String> done = new CopyOnWriteArrayList<>();
        final Set<String> failing = ConcurrentHashMap.newKeySet();
        final Set<String> held = ConcurrentHashMap.newKeySet();
        final List<Object> events = new CopyOnWriteArrayList<>();
        final List<String> statements = new CopyOnWriteArrayList<>();
        volatile Instant now = TODAY.atTime(12, 0).atZone(BERLIN).toInstant();

        @Override
        public Instant instant() {
            return now;
        }

        @Override
        public ZoneId getZone() {
            return BERLIN;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            throw new UnsupportedOperationException();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    static class Application {

        private final JobRepository repository;
        private final World world;

        Application(JobRepository repository, World world) {
            this.repository = repository;
            this.world = world;
        }

        @Bean
        Routine night(Job fees, Job rates, Job statements) {
            return Routine.named("night")
                    .daily("02:00", BERLIN)
                    .run(fees, rates)
                    .then(statements)
                    .dueBy("06:00")
                    .build();
        }

        @Bean
        Job fees() {
            return job("fees");
        }

        @Bean
        Job rates() {
            return job("rates");
        }

        @Bean
        Job statements() {
            return job("statements");
        }

        @Bean
        MeterRegistry meters() {
            return new SimpleMeterRegistry();
        }

        @Bean
        static BeanPostProcessor statementLog(World world) {
            return new BeanPostProcessor() {
                @Override
                public Object postProcessAfterInitialization(Object bean, String name) {
                    return bean instanceof DataSource ? logging(bean, world.statements) : bean;
                }
            };
        }

        private static Object logging(Object target, List<String> statements) {
            ProxyFactory proxy = new ProxyFactory(target);
            proxy.addAdvice((MethodInterceptor) call -> {
                Object result = call.proceed();
                if (result instanceof Statement) {
                    statements.add(call.getArguments().length == 0 ? "unprepared" : call.getArguments()[0].toString());
                }
                return result instanceof Connection ? logging(result, statements) : result;
            });
            return proxy.getProxy();
        }

        @EventListener({JobEndedEvent.class, RoutineLateEvent.class})
        void hear(Object event) {
            world.events.add(event);
        }

        private Job job(String name) {
            Tasklet work = (contribution, chunk) -> {
                String what =
                        name + " " + chunk.getStepContext().getJobParameters().get("day");
                StepExecution step = contribution.getStepExecution();
                await().atMost(Duration.ofSeconds(40))
                        .pollDelay(Duration.ZERO)
                        .until(() -> !world.held.contains(what) || step.isTerminateOnly());
                if (step.isTerminateOnly()) {
                    return RepeatStatus.CONTINUABLE;
                }
                Assert.state(!world.failing.remove(what), "refused");
                world.done.add(what);
                return RepeatStatus.FINISHED;
            };
            return new JobBuilder(name, repository)
                    .validator(new DefaultJobParametersValidator(new String[] {"day"}, new String[] {"region"}))
                    .start(new StepBuilder("work", repository).tasklet(work).build())
                    .build();
        }
    }

    final TestDatabase database;
    final World world = new World();
    private final List<ConfigurableApplicationContext> nodes = new ArrayList<>();
    final ConfigurableApplicationContext first;
    Routines routines;

    RoutinesContract(TestDatabase database) {
        this.database = database;
        this.first = node();
        this.routines = first.getBean(Routines.class);
    }

    @AfterEach
    void stop() {
        world.held.clear();
        nodes.forEach(ConfigurableApplicationContext::close);
        database.close();
    }

    @Test
    void twoNodesRunEachJobOfABackfillOnceAndInOrder() {
        Routines other = node().getBean(Routines.class);

        assertThat(routines.backfill("night", day(-7), day(-2))).isEqualTo(6);
        assertThat(other.backfill("night", day(-7), TODAY)).isEqualTo(2);
        awaitState(TODAY, "statements", State.COMPLETED);

        assertThat(world.done).hasSize(24).doesNotHaveDuplicates();
        assertThat(world.done)
                .extracting(work -> work.substring(work.indexOf(' ')) + work.startsWith("statements"))
                .isSorted();
        await().untilAsserted(() -> assertThat(world.events).hasSize(24).doesNotHaveDuplicates());
    }

    @Test
    void aRequestWithAKeyIsCarriedOutOnce() {
        Routines keyed = first.getBean(RoutineDesk.class).guardedBy("key", null);
        assertThat(keyed.backfill("night", TODAY, TODAY)).isEqualTo(1);
        awaitState(TODAY, "statements", State.COMPLETED);
        keyed.runAgain("night", TODAY);
        awaitState(TODAY, "statements", State.COMPLETED);

        keyed.runAgain("night", TODAY);

        assertThat(keyed.backfill("night", TODAY, TODAY)).isEqualTo(1);
        assertThat(routines.runs("night", TODAY, TODAY))
                .extracting(RoutineRun::attempt)
                .containsOnly(2);
    }

    @Test
    void aDayThatWasStartedBeforeTheRoutineExistedIsNotRunAgain() {
        long earlier = first.getBean(Jobs.class)
                .start("fees", Map.of("day", TODAY.toString()), null)
                .executionId();

        routines.backfill("night", TODAY, TODAY);

        awaitState(TODAY, "statements", State.COMPLETED);
        assertThat(awaitState(TODAY, "fees", State.COMPLETED).executionId()).isEqualTo(earlier);
        assertThat(world.done).hasSize(3);
    }

    RoutineRun awaitState(LocalDate date, String job, State state) {
        return await().pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(40))
                .until(
                        () -> routines.runs("night", date, date).stream()
                                .filter(run -> run.job().equals(job) && run.state() == state)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    static double gauge(ConfigurableApplicationContext node, String name, String... tags) {
        return node.getBean(MeterRegistry.class)
                .get("clusterboost.routine." + name)
                .tags(tags)
                .gauge()
                .value();
    }

    static LocalDate day(int fromToday) {
        return TODAY.plusDays(fromToday);
    }

    ConfigurableApplicationContext node(String... properties) {
        ConfigurableApplicationContext node = new SpringApplicationBuilder(Application.class)
                .bannerMode(Banner.Mode.OFF)
                .initializers(context -> context.getBeanFactory().registerSingleton("world", world))
                .properties(database.springProperties())
                .properties("spring.batch.jdbc.initialize-schema=always", "spring.batch.job.enabled=false")
                .properties("batch.jobs.rates.resume=true")
                .properties(properties)
                .run();
        nodes.add(node);
        return node;
    }
}
