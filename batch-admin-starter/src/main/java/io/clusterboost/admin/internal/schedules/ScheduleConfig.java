package io.clusterboost.admin.internal.schedules;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a caller asks for: JBeret's fields, with its times in minutes, and a cron string with its time zone. JBeret's client
 * may also send what it derives from them.
 */
@JsonIgnoreProperties("repeating")
record ScheduleConfig(
        @Nullable String jobName,
        long jobExecutionId,
        @Nullable Map<String, String> jobParameters,
        @Nullable ScheduleExpression scheduleExpression,
        long initialDelay,
        long afterDelay,
        long interval,
        boolean persistent,
        @Nullable String cron,
        @Nullable String timezone) {

    static final ScheduleConfig AT_ONCE = new ScheduleConfig(null, 0, null, null, 0, 0, 0, false, null, null);

    /** With the job or execution of the request's path, where the body names none. */
    ScheduleConfig orFor(@Nullable String job, long executionId) {
        return new ScheduleConfig(
                jobName == null ? job : jobName,
                jobExecutionId == 0 ? executionId : jobExecutionId,
                jobParameters,
                scheduleExpression,
                initialDelay,
                afterDelay,
                interval,
                persistent,
                cron,
                timezone);
    }

    boolean isCalendar() {
        return cron != null || scheduleExpression != null;
    }

    boolean recurs() {
        return isCalendar() || interval > 0 || afterDelay > 0;
    }

    boolean isRestart() {
        return jobExecutionId > 0;
    }

    Map<String, String> parameters() {
        return jobParameters == null ? Map.of() : jobParameters;
    }

    /** Leaves out the parameters, which may be secret. */
    @Override
    public String toString() {
        return "ScheduleConfig[" + (isRestart() ? "execution " + jobExecutionId : jobName) + "]";
    }
}
