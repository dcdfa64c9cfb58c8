package io.clusterboost.admin.internal.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.schema.Schema;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import javax.sql.DataSource;

/** One row of {@code cb_task_error} for each task of this application that has failed, with its latest error. Thread-safe. */
final class TaskErrorStore {

    private static final Schema SCHEMA =
            new Schema("io/clusterboost/admin/tasks", "batch-task-errors", 1, List.of("""
            create table cb_task_error (
              task_id varchar(36) not null primary key,
              application {name} not null,
              task_name {text} not null,
              fire_at {long} not null,
              fire_error {text} not null
            )"""), List.of());

    /** A yearly task's error lasts until its next run. */
    private static final Duration RETENTION = Duration.ofDays(400);

    /** @param scheduled when the run was due */
    record Fire(String task, long scheduled) {}

    private final Sql sql;
    private final String application;

    TaskErrorStore(DataSource dataSource, String application) {
        SCHEMA.ensureUsable(dataSource);
        this.sql = new Sql(dataSource);
        this.application = application;
    }

    void put(Fire fire, String error) {
        String id = UUID.nameUUIDFromBytes((application + "\n" + fire.task()).getBytes(UTF_8))
                .toString();
        String update = "update cb_task_error set fire_at = ?, fire_error = ? where task_id = ?";
        if (sql.update(update, fire.scheduled(), error, id) == 0) {
            sql.update(
                    "delete from cb_task_error where application = ? and fire_at < ?",
                    application,
                    fire.scheduled() - RETENTION.toMillis());
            sql.insertIfAbsent(
                    "insert into cb_task_error (task_id, application, task_name, fire_at, fire_error) values (?, ?, ?, ?, ?)",
                    id,
                    application,
                    fire.task(),
                    fire.scheduled(),
                    error);
        }
    }

    Map<Fire, String> all() {
        return sql
                .list(
                        "select task_name, fire_at, fire_error from cb_task_error where application = ?",
                        row -> Map.entry(new Fire(row.getString(1), row.getLong(2)), row.getString(3)),
                        application)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
