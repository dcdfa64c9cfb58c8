package io.clusterboost.jdbc.internal.nodes;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.schema.Schema;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The rows of one cluster in {@code cb_node}. Every statement commits by itself. */
public final class NodeTable {

    /** Recorded under the name of the module that first had the table. */
    public static final Schema SCHEMA = new Schema(
                    "io/clusterboost/jdbc/nodes", "cluster-boost-ignite", 1, List.of("""
            create table cb_node (
              node_id varchar(36) not null primary key,
              cluster_name {name} not null,
              node_name {name} not null,
              address varchar(100),
              port int not null,
              certificate varchar(2000) not null,
              started_at {long} not null,
              heartbeat_at {long} not null,
              lease_millis {long} not null,
              dead int not null
            )"""), List.of())
            .upgradedBy(
                    "alter table cb_node add notes varchar(2000)", "alter table cb_node add signature varchar(200)");

    private static final Duration KEEP_DEAD = Duration.ofDays(1);

    private final Sql sql;
    private final String cluster;

    public NodeTable(DataSource dataSource, String cluster) {
        this.sql = new Sql(dataSource);
        this.cluster = cluster;
    }

    public void insert(String id, String name, String certificate, Duration lease) {
        sql.update(
                "insert into cb_node (node_id, cluster_name, node_name, port, certificate, started_at, heartbeat_at,"
                        + " lease_millis, dead) values (?, ?, ?, 0, ?, " + now() + ", " + now() + ", ?, 0)",
                id,
                cluster,
                name,
                certificate,
                lease.toMillis());
    }

    public void setAddress(String id, InetSocketAddress address, @Nullable String signature) {
        sql.update(
                "update cb_node set address = ?, port = ?, signature = ? where node_id = ?",
                address.getAddress().getHostAddress(),
                address.getPort(),
                signature,
                id);
    }

    /** Returns false if the node was declared dead. */
    boolean renew(String id, String notes) {
        return sql.update(
                        "update cb_node set heartbeat_at = " + now() + ", notes = ? where node_id = ? and dead = 0",
                        notes,
                        id)
                == 1;
    }

    /** Returns false if the node has renewed its lease since the row was read, or is dead already. */
    boolean declareDead(NodeRow row) {
        return sql.update(
                        "update cb_node set dead = 1 where node_id = ? and heartbeat_at = ? and dead = 0",
                        row.id(),
                        row.heartbeatAt())
                == 1;
    }

    void resign(String id) {
        sql.update("update cb_node set dead = 1 where node_id = ?", id);
    }

    void purge() {
        sql.update(
                "delete from cb_node where cluster_name = ? and dead = 1 and heartbeat_at < " + now() + " - ?",
                cluster,
                KEEP_DEAD.toMillis());
    }

    /** Oldest first. A dead node is kept for a day. */
    public List<NodeRow> all() {
        return select("", cluster);
    }

    public List<NodeRow> alive() {
        return select(" and dead = 0", cluster);
    }

    public Optional<NodeRow> find(String id) {
        return select(" and node_id = ?", cluster, id).stream().findFirst();
    }

    private List<NodeRow> select(String condition, Object... arguments) {
        return sql.list(
                "select node_id, node_name, address, port, certificate, started_at, heartbeat_at, lease_millis, dead, "
                        + now() + ", notes, signature from cb_node where cluster_name = ?" + condition
                        + " order by started_at, node_id",
                row -> new NodeRow(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getInt(4),
                        row.getString(5),
                        row.getLong(6),
                        row.getLong(7),
                        row.getLong(8),
                        row.getInt(9) != 0,
                        row.getLong(10),
                        row.getString(11),
                        row.getString(12)),
                arguments);
    }

    private String now() {
        return sql.dialect().nowMillis();
    }
}
