package io.clusterboost.admin.internal.schedules;

import io.clusterboost.admin.AdminLauncher;
import io.clusterboost.admin.AdminProperties;
import io.clusterboost.admin.BatchAdminAutoConfiguration;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.launch.SingleStarts;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.jobs.internal.stop.Owners;
import io.clusterboost.scheduler.ClusterSchedules;
import io.clusterboost.scheduler.LeaderSchedulerAutoConfiguration;
import java.time.Duration;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Serves and fires stored schedules, wherever the API is on and a leader is elected. */
@AutoConfiguration(after = {BatchAdminAutoConfiguration.class, LeaderSchedulerAutoConfiguration.class})
@ConditionalOnBean({AdminLauncher.class, ClusterSchedules.class})
public final class SchedulesAutoConfiguration {

    SchedulesAutoConfiguration() {}

    @Bean
    ScheduledRuns batchScheduleJobs(Jobs jobs, SingleStarts starts, Owners owners, JobCatalog catalog) {
        return new ScheduledRuns(jobs, starts, owners, catalog);
    }

    @Bean
    Schedules batchSchedules(
            ScheduledRuns jobs,
            JobHistory history,
            Secrets secrets,
            ClusterSchedules scheduler,
            AdminProperties properties,
            Environment environment) {
        Duration catchUp =
                Binder.get(environment).bind("leader.catch-up", Duration.class).orElse(Duration.ofMinutes(10));
        ScheduleStore store = new ScheduleStore(history.tables().dataSource(), scheduler.getName());
        return new Schedules(store, jobs, secrets, scheduler, catchUp, properties.maxListSize());
    }

    @Bean
    SchedulesController batchSchedulesController(Schedules schedules, Secrets secrets) {
        return new SchedulesController(schedules, secrets);
    }

    @Bean
    ScheduleDetailsController batchScheduleDetailsController(Schedules schedules, ScheduledRuns jobs, Secrets secrets) {
        return new ScheduleDetailsController(schedules, jobs, secrets);
    }
}
