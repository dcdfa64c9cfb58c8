package io.clusterboost.admin.internal.schedules;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.schema.Schema;
import io.clusterboost.scheduler.Outcome;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import tools.jackson.databind.json.JsonMapper;

/**
 * One row of {@code cb_schedule} for each schedule of this application, beside Spring Batch's tables. It says what to
 * launch and what came of it; which fire is due is in the election's store. Each change is one statement. Thread-safe.
 */
final class ScheduleStore {

    private static final Schema SCHEMA =
            new Schema("io/clusterboost/admin/schedules", "batch-schedules", 1, List.of("""
            create table cb_schedule (
              schedule_id varchar(36) not null primary key,
              application {name} not null,
              job_name {name} not null,
              config {text} not null,
              time_zone varchar(100) not null,
              status varchar(10) not null,
              created_at {long} not null,
              ended_at {long},
              execution_ids varchar(2100),
              fire_at {long},
              fire_node {name},
              fire_outcome varchar(10),
              fire_execution_id {long},
              fire_error {text}
            )"""), List.of());

    private static final int EXECUTIONS_KEPT = 100;
    private static final Duration RETENTION = Duration.ofDays(90);
    private static final String SELECT = "select schedule_id, job_name, config, time_zone, created_at, status,"
            + " execution_ids, fire_at, fire_node, fire_outcome, fire_execution_id, fire_error"
            + " from cb_schedule where application = ?";
    private static final String ACTIVE = " and status = 'SCHEDULED'";
    private static final String ONE = " where application = ? and schedule_id = ?";

    private final JsonMapper json = JsonMapper.builder().build();
    private final Sql sql;
    private final String application;

    ScheduleStore(DataSource dataSource, String application) {
        SCHEMA.ensureUsable(dataSource);
        this.sql = new Sql(dataSource);
        this.application = application;
    }

    String idFor(@Nullable String idempotencyKey) {
        return (idempotencyKey == null
                        ? UUID.randomUUID()
                        : UUID.nameUUIDFromBytes((application + "\n" + idempotencyKey).getBytes(UTF_8)))
                .toString();
    }

    /** False if the id is taken. Also forgets the schedules that ended long ago. */
    boolean add(Schedule schedule) {
        sql.update(
                "delete from cb_schedule where application = ? and ended_at < " + now() + " - ?",
                application,
                RETENTION.toMillis());
        return sql.insertIfAbsent(
                "insert into cb_schedule (schedule_id, application, job_name, config, time_zone, status, created_at)"
                        + " values (?, ?, ?, ?, ?, 'SCHEDULED', ?)",
                schedule.id(),
                application,
                schedule.jobName(),
                json.writeValueAsString(schedule.config()),
                schedule.zone().getId(),
                schedule.createTime());
    }

    Optional<Schedule> find(String id) {
        return sql.first(SELECT + " and schedule_id = ?", this::read, application, id);
    }

    List<Schedule> active() {
        return sql.list(SELECT + ACTIVE, this::read, application);
    }

    int countActive() {
        return sql.first(
                        "select count(*) from cb_schedule where application = ?" + ACTIVE,
                        row -> row.getInt(1),
                        application)
                .orElse(0);
    }

    /** Newest first. Where there are too many, those that have ended are left out first. */
    List<Schedule> list(int most) {
        String order = " order by case status when 'SCHEDULED' then 0 else 1 end, created_at desc";
        return sql.list(SELECT + order + sql.dialect().slice(0, most), this::read, application).stream()
                .sorted(Comparator.comparingLong(Schedule::createTime).reversed())
                .toList();
    }

    /** False if it is unknown or has ended already. */
    boolean end(String id, Schedule.Status status) {
        String change = "update cb_schedule set status = ?, ended_at = " + now();
        return sql.update(change + ONE + ACTIVE, status.name(), application, id) == 1;
    }

    void delete(String id) {
        sql.update("delete from cb_schedule" + ONE, application, id);
    }

    /** Decides between a fire and a cancellation: false if the schedule has ended. */
    boolean beginFire(String id, long instant, String node) {
        String change = "update cb_schedule set fire_at = ?, fire_node = ?, fire_outcome = 'RUNNING',"
                + " fire_execution_id = null, fire_error = null";
        return sql.update(change + ONE + ACTIVE, instant, node, application, id) == 1;
    }

    void recordLaunch(Schedule schedule, long instant, long executionId) {
        List<Long> all = Stream.concat(schedule.executionIds().stream(), Stream.of(executionId))
                .distinct()
                .toList();
        sql.update(
                "update cb_schedule set fire_execution_id = ?, execution_ids = ?" + ONE + " and fire_at = ?",
                executionId,
                StringUtils.collectionToCommaDelimitedString(
                        all.subList(Math.max(0, all.size() - EXECUTIONS_KEPT), all.size())),
                application,
                schedule.id(),
                instant);
    }

    void recordOutcome(String id, long instant, Outcome outcome, @Nullable String error) {
        sql.update(
                "update cb_schedule set fire_outcome = ?, fire_error = ?" + ONE + " and fire_at = ?",
                outcome.name(),
                error,
                application,
                id,
                instant);
    }

    /** For a schedule that is about to end without ever having fired. */
    void recordIfNeverFired(String id, String node, String error) {
        String change = "update cb_schedule set fire_at = " + now()
                + ", fire_node = ?, fire_outcome = 'FAILED', fire_error = ?";
        sql.update(change + ONE + ACTIVE + " and fire_at is null", node, error, application, id);
    }

    private String now() {
        return sql.dialect().nowMillis();
    }

    private Schedule read(ResultSet row) throws SQLException {
        String outcome = row.getString("fire_outcome");
        long launched = row.getLong("fire_execution_id");
        Long executionId = row.wasNull() ? null : launched;
        return new Schedule(
                row.getString("schedule_id"),
                row.getString("job_name"),
                json.readValue(row.getString("config"), ScheduleConfig.class),
                ZoneId.of(row.getString("time_zone")),
                row.getLong("created_at"),
                Schedule.Status.valueOf(row.getString("status")),
                Stream.of(StringUtils.commaDelimitedListToStringArray(row.getString("execution_ids")))
                        .map(Long::valueOf)
                        .toList(),
                outcome == null
                        ? null
                        : new Schedule.LastFire(
                                row.getLong("fire_at"),
                                row.getString("fire_node"),
                                Outcome.valueOf(outcome),
                                executionId,
                                row.getString("fire_error")));
    }
}
