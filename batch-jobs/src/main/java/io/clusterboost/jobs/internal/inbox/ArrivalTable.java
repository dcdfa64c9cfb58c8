package io.clusterboost.jobs.internal.inbox;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.schema.Schema;
import io.clusterboost.jobs.InboxFile.State;
import io.clusterboost.jobs.internal.find.BatchTables;
import io.clusterboost.jobs.internal.inbox.Arrival.Outcome;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.springframework.jdbc.core.SqlParameterValue;
import org.springframework.util.StringUtils;

/**
 * One inbox's rows of {@code cb_inbox_file}, in the job repository's database. Each change is one statement, on condition
 * of the row's revision. None is ever deleted, or its content would be loaded again.
 */
record ArrivalTable(Sql sql, String inbox) {

    static final Schema SCHEMA = new Schema(
            "io/clusterboost/jobs/inbox",
            "batch-inbox",
            1,
            List.of(
                    """
                    create table cb_inbox (
                      inbox_name {name} not null primary key,
                      turn_holder varchar(36),
                      turn_until {long} not null
                    )""",
                    """
                    create table cb_inbox_file (
                      file_id {name} not null primary key,
                      inbox_name {name} not null,
                      arrival_no {long} not null,
                      file_name {text} not null,
                      lower_name {text} not null,
                      file_size {long} not null,
                      digest varchar(64) not null,
                      state varchar(20) not null,
                      is_open int not null,
                      job_instance_id {long},
                      job_execution_id {long},
                      arrived_at {long} not null,
                      ended_at {long},
                      note {text},
                      revision {long} not null,
                      pulse {long} not null
                    )""",
                    "create index cb_inbox_file_order on cb_inbox_file (inbox_name, arrival_no)",
                    "create index cb_inbox_file_open on cb_inbox_file (inbox_name, is_open, arrival_no)",
                    "create index cb_inbox_file_digest on cb_inbox_file (inbox_name, digest)"),
            List.of());

    private static final String SELECT = "select * from cb_inbox_file where inbox_name = ?";

    /** Does nothing if another node has added it. */
    void add(Parcel parcel, long size, String digest) {
        long last = sql.first(
                        "select max(arrival_no) from cb_inbox_file where inbox_name = ?", row -> row.getLong(1), inbox)
                .orElseThrow();
        sql.insertIfAbsent(
                "insert into cb_inbox_file (file_id, inbox_name, arrival_no, file_name, lower_name, file_size, digest,"
                        + " state, is_open, arrived_at, revision, pulse) values (?, ?, ?, ?, ?, ?, ?, 'WAITING', 1, "
                        + sql.dialect().nowMillis() + ", 0, 0)",
                parcel.id(),
                inbox,
                last + 1,
                parcel.name(),
                parcel.name().toLowerCase(Locale.ROOT),
                size,
                digest);
    }

    /** False if another change came first. */
    boolean change(Arrival read, Outcome next) {
        boolean open = next.state().isOpen();
        return sql.update(
                        "update cb_inbox_file set state = ?, is_open = ?, job_instance_id = ?, job_execution_id = ?,"
                                + " note = ?, revision = revision + 1"
                                + (open
                                        ? ""
                                        : ", ended_at = coalesce(ended_at, "
                                                + sql.dialect().nowMillis() + ")")
                                + " where file_id = ? and revision = ?",
                        next.state().name(),
                        open ? 1 : 0,
                        new SqlParameterValue(Types.BIGINT, next.instanceId()),
                        new SqlParameterValue(Types.BIGINT, next.executionId()),
                        next.note(),
                        read.parcel().id(),
                        read.revision())
                == 1;
    }

    void raisePulse(Arrival arrival) {
        sql.update(
                "update cb_inbox_file set pulse = pulse + 1 where file_id = ?",
                arrival.parcel().id());
    }

    /** Oldest first. */
    List<Arrival> open() {
        return sql.list(SELECT + " and is_open = 1 order by arrival_no, file_id", ArrivalTable::read, inbox);
    }

    Optional<Arrival> find(String id) {
        return sql.first(SELECT + " and file_id = ?", ArrivalTable::read, inbox, id);
    }

    Optional<Arrival> loaded(String digest) {
        return sql.first(SELECT + " and digest = ? and state = 'LOADED'", ArrivalTable::read, inbox, digest);
    }

    List<Arrival> newest(String search, long skip, int count) {
        StringBuilder query = new StringBuilder(SELECT);
        List<Object> values = new ArrayList<>(List.of(inbox));
        for (String word : StringUtils.tokenizeToStringArray(search.toLowerCase(Locale.ROOT), " \t\r\n\0")) {
            query.append(" and (lower_name like ? escape '!' or lower(state) = ?)");
            values.addAll(List.of("%" + word.replaceAll("[!%_\\[]", "!$0") + "%", word));
        }
        query.append(" order by arrival_no desc, file_id desc")
                .append(sql.dialect().slice(skip, count));
        return sql.list(query.toString(), ArrivalTable::read, values.toArray());
    }

    private static Arrival read(ResultSet row) throws SQLException {
        return new Arrival(
                new Parcel(row.getString("file_id"), row.getString("file_name")),
                row.getLong("file_size"),
                row.getString("digest"),
                row.getLong("arrived_at"),
                BatchTables.optionalLong(row, "ended_at"),
                new Outcome(
                        State.valueOf(row.getString("state")),
                        BatchTables.optionalLong(row, "job_instance_id"),
                        BatchTables.optionalLong(row, "job_execution_id"),
                        BatchTables.text(row, "note")),
                row.getLong("revision"),
                row.getLong("pulse"));
    }
}
