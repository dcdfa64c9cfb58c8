package io.clusterboost.admin.internal.tasks;

import io.clusterboost.admin.internal.secrets.SecretsAutoConfiguration;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.scheduler.ClusterSchedules;
import io.clusterboost.scheduler.LeaderSchedulerAutoConfiguration;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;

/** Keeps the errors of tasks on every node, since the leader need not be one that serves the dashboard. */
@AutoConfiguration(after = {SecretsAutoConfiguration.class, LeaderSchedulerAutoConfiguration.class})
@ConditionalOnBooleanProperty(name = "batch.admin.enabled", matchIfMissing = true)
@ConditionalOnBean(ClusterSchedules.class)
public final class TaskErrorsAutoConfiguration {

    TaskErrorsAutoConfiguration() {}

    @Bean
    @Lazy(false)
    TaskErrors batchAdminTaskErrors(ObjectProvider<JobHistory> history, Secrets secrets, ClusterSchedules schedules) {
        TaskErrors errors = new TaskErrors(history::getObject, secrets, schedules.getName());
        if (schedules instanceof ElectionSchedules own) {
            own.onFailure(errors::note);
        }
        return errors;
    }
}
