package io.clusterboost.admin.internal.schedules;

import static io.clusterboost.admin.internal.schedules.ScheduleClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.admin.AdminServer;
import jakarta.ejb.ScheduleExpression;
import java.time.Instant;
import java.util.Date;
import org.jberet.rest.client.BatchClient;
import org.jberet.schedule.JobSchedule;
import org.jberet.schedule.JobScheduleConfigBuilder;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** JBeret's own client on the schedule endpoints. */
class BatchClientSchedulesIT {

    private final BatchClient client = new BatchClient(AdminServer.shared().apiUrl());

    @AutoClose
    private final ScheduleClient ours = new ScheduleClient(AdminServer.shared());

    @Test
    void aScheduleGoesFromScheduledToDone() {
        JobSchedule schedule = client.schedule(
                JobScheduleConfigBuilder.newInstance().jobName("quick").build());
        assertThat(schedule.getStatus()).isEqualTo(JobSchedule.Status.SCHEDULED);

        JobSchedule done = eventually()
                .until(
                        () -> client.getJobSchedule(schedule.getId()),
                        seen -> seen.getStatus() == JobSchedule.Status.DONE);

        assertThat(done.getJobExecutionIds()).hasSize(1);
        assertThat(client.getJobExecution(done.getJobExecutionIds().get(0)).getJobName())
                .isEqualTo("quick");
    }

    @Test
    void aCalendarIsListedBesideACronStringCancelledAndDeleted() {
        String cron = ours.create("/jobs/quick", "{'cron': '@yearly'}");
        Instant start = Instant.parse("2098-05-05T00:00:00Z");
        ScheduleExpression expression =
                new ScheduleExpression().hour(9).timezone("UTC").start(Date.from(start));

        String id = client.schedule(JobScheduleConfigBuilder.newInstance()
                        .jobName("quick")
                        .scheduleExpression(expression)
                        .build())
                .getId();

        assertThat(ours.details(id).get("nextFire").asLong())
                .isEqualTo(start.plusSeconds(9 * 3600).toEpochMilli());
        assertThat(client.getJobSchedules()).extracting(JobSchedule::getId).contains(id, cron);
        assertThat(client.getJobScheduleFeatures()).contains("calendar");
        assertThat(client.cancelJobSchedule(id)).isTrue();
        client.deleteJobSchedule(id);
        assertThat(client.getJobSchedule(id)).isNull();
    }
}
