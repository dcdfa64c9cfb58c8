package io.clusterboost.scheduler.internal.boot;

import io.clusterboost.jdbc.internal.boot.Boot3HealthRegistrar;
import io.clusterboost.jdbc.internal.boot.HealthReport;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.env.Environment;

/**
 * Down while the election's store is out of reach, or this node has stopped dispatching. Following, a handover and a pause
 * are all healthy, and a task whose timetable fails is only named.
 */
public record LeaderHealth(ElectionSchedules schedules) implements Supplier<HealthReport> {

    @Override
    public HealthReport get() {
        boolean dispatching = schedules.watchdog().isHealthy();
        Map<String, Object> details = new LinkedHashMap<>();
        Map<String, String> failing = schedules.tasks().failures();
        if (!failing.isEmpty()) {
            details.put("failingTriggers", failing);
        }
        details.put("dispatching", dispatching);
        details.put("node", schedules.getNodeName());
        details.put("leader", schedules.isLeader());
        details.put("participants", schedules.getParticipants());
        details.put("paused", schedules.isPaused());
        return new HealthReport(dispatching, details);
    }

    /** Takes the place of {@link LeaderHealthIndicator} under Spring Boot 3. */
    public static final class OnBoot3 extends Boot3HealthRegistrar {

        OnBoot3(Environment environment, ClassLoader loader, BeanFactory beans) {
            super("leader", environment, loader, () -> new LeaderHealth(beans.getBean(ElectionSchedules.class)));
        }
    }
}
