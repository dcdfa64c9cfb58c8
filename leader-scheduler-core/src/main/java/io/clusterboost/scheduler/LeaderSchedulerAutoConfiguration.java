package io.clusterboost.scheduler;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.connections.LeaseDataSource;
import io.clusterboost.scheduler.internal.boot.BootSchedules;
import io.clusterboost.scheduler.internal.boot.LeaderProperties;
import io.clusterboost.scheduler.internal.boot.ShutdownWait;
import io.clusterboost.scheduler.internal.boot.ZooKeeperElections;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.fires.Gating;
import io.clusterboost.scheduler.internal.quartz.QuartzGateInstaller;
import io.clusterboost.scheduler.internal.spring.DirectTasks;
import io.clusterboost.scheduler.internal.spring.GateAudit;
import io.clusterboost.scheduler.internal.spring.GatedSchedulingInstaller;
import io.clusterboost.scheduler.internal.spring.RegistrarGateInstaller;
import io.clusterboost.scheduler.internal.spring.UngatedTasks;
import org.quartz.Scheduler;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Primary;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/** Elects a leader, and makes {@code @Scheduled} methods and Quartz's in-memory triggers fire once per cluster. */
@AutoConfiguration
@ConditionalOnBooleanProperty(name = "leader.enabled", matchIfMissing = true)
@EnableConfigurationProperties(LeaderProperties.class)
public final class LeaderSchedulerAutoConfiguration {

    private static final String CURATOR = "org.apache.curator.framework.CuratorFramework";

    LeaderSchedulerAutoConfiguration() {}

    /** Its tables are first used when it starts, which is after any migration tool has run. */
    @Bean
    @ConditionalOnMissingBean(LeaderElection.class)
    AbstractLeaderElection leaderElection(LeaderProperties properties, ApplicationContext context) {
        boolean zookeeper = StringUtils.hasText(properties.zookeeper().connectString()) || hasCurator(context);
        return properties.applyTo(
                zookeeper ? inZooKeeper(properties, context) : inDatabase(properties, context),
                context.getEnvironment());
    }

    @Bean
    BootSchedules bootSchedules(
            LeaderElection election, LeaderProperties properties, ConfigurableApplicationContext context) {
        return new BootSchedules(election, properties, context);
    }

    /** They are closed with their election. */
    @Bean(destroyMethod = "")
    ElectionSchedules clusterSchedules(BootSchedules schedules) {
        return schedules.schedules();
    }

    @Bean
    ShutdownWait scheduleShutdownWait(ElectionSchedules schedules, LeaderProperties properties) {
        return new ShutdownWait(schedules, properties.shutdownWait());
    }

    @Bean
    @Primary
    @ConditionalOnMissingBean
    ScheduleManagers scheduleManagers() {
        return new ScheduleManagers();
    }

    @Bean
    Gating scheduleGating(LeaderProperties properties, ApplicationContext context) {
        return properties.gating(context);
    }

    @Bean
    static GatedSchedulingInstaller gatedSchedulingInstaller() {
        return new GatedSchedulingInstaller();
    }

    @Bean
    static RegistrarGateInstaller registrarGateInstaller(ConfigurableApplicationContext context) {
        return new RegistrarGateInstaller(context);
    }

    @Bean
    static DirectTasks directlyScheduledTasks(ApplicationContext context) {
        return new DirectTasks(context);
    }

    @Bean
    GateAudit scheduleGateAudit(ElectionSchedules schedules, Gating gating, ConfigurableApplicationContext context) {
        Runnable quartz = ClassUtils.isPresent("org.quartz.Scheduler", context.getClassLoader())
                ? () -> QuartzGateInstaller.listStrays(context, schedules)
                : () -> {};
        return new GateAudit(context, new UngatedTasks(schedules, gating), quartz);
    }

    private static boolean hasCurator(ApplicationContext context) {
        return ClassUtils.isPresent(CURATOR, context.getClassLoader())
                && context.getBeanNamesForType(ClassUtils.resolveClassName(CURATOR, context.getClassLoader())).length
                        > 0;
    }

    private static AbstractLeaderElection inZooKeeper(LeaderProperties properties, ApplicationContext context) {
        boolean plain = properties.zookeeper().recipe() == LeaderProperties.RecipeName.PLAIN;
        String needed =
                plain ? "org.apache.zookeeper.ZooKeeper" : "org.apache.curator.framework.recipes.leader.LeaderLatch";
        if (!ClassUtils.isPresent(needed, context.getClassLoader())) {
            throw new SetupException(
                    "The leader is to be elected in ZooKeeper, but the library for that is missing.",
                    "Add the dependency "
                            + (plain ? "org.apache.zookeeper:zookeeper." : "org.apache.curator:curator-recipes."));
        }
        return ZooKeeperElections.create(properties.zookeeper(), context);
    }

    private static AbstractLeaderElection inDatabase(LeaderProperties properties, ApplicationContext context) {
        JdbcLeaderElection election = new JdbcLeaderElection(LeaseDataSource.origin(context)
                .orElseThrow(() -> new SetupException(
                        "There is no store in which to elect a leader, so every node would run every schedule.",
                        "Set spring.datasource.url (with spring-boot-starter-jdbc and a driver), or set"
                                + " leader.zookeeper.connect-string, or define a LeaderElection bean."
                                + " To run schedules on every node, set leader.enabled=false.")));
        election.setLease(properties.lease());
        return election;
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(Scheduler.class)
    static class Quartz {

        @Bean
        static QuartzGateInstaller quartzGateInstaller(ConfigurableApplicationContext context) {
            return new QuartzGateInstaller(context, LeaderElectionJobFactory::gate);
        }
    }
}
