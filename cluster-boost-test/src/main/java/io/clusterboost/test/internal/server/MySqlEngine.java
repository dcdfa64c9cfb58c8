package io.clusterboost.test.internal.server;

import io.clusterboost.test.internal.process.Programs;
import io.clusterboost.test.internal.process.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** MySQL, from the installation that the system property {@code test.mysql} names. */
public record MySqlEngine(Path installation) implements MySqlFamily {

    /** The PATH is not searched, since MariaDB also installs a {@code mysqld}. */
    public static MySqlEngine chosen() {
        return new MySqlEngine(Programs.installation("test.mysql", "bin/mysqld")
                .orElseThrow(() ->
                        new IllegalStateException("Set -Dtest.mysql to the folder that holds MySQL's bin/mysqld")));
    }

    @Override
    public List<String> install(Workspace workspace, ServerSettings settings) {
        // It runs at every start.
        Path init = workspace.write(
                "init.sql",
                "create user if not exists " + settings.username() + " identified by '" + settings.password() + "';\n"
                        + "grant all on *.* to " + settings.username() + " with grant option;\n");
        Path server = installation.resolve("bin/mysqld");
        List<String> files = List.of(
                "--no-defaults",
                "--datadir=" + workspace.folder().resolve("data"),
                "--tmpdir=" + workspace.folder(),
                // An emulator lacks it.
                "--innodb_use_native_aio=off");
        Path emptyData = installation.resolve("empty-data");
        if (Files.isDirectory(emptyData)) {
            workspace.run(List.of("cp", "-R", emptyData.toString(), "data"));
            Programs.handOver(workspace);
        } else {
            Programs.handOver(workspace);
            workspace.run(Programs.unprivileged(server, Programs.join(files, List.of("--initialize-insecure"))));
        }
        return Programs.unprivileged(
                server,
                Programs.join(
                        files,
                        settings.options(
                                Map.of(
                                        "bind_address", settings.address(),
                                        "port", String.valueOf(settings.port()),
                                        "socket", "socket",
                                        "mysqlx", "off",
                                        "init_file", init.toString(),
                                        "skip_name_resolve", "on",
                                        "character_set_server", "utf8mb4",
                                        "collation_server", "utf8mb4_0900_ai_ci",
                                        "max_connections", "300",
                                        "innodb_redo_log_capacity", "32M"),
                                Map.of(
                                        "innodb_flush_log_at_trx_commit", "2",
                                        "sync_binlog", "0",
                                        "performance_schema", "off"))));
    }

    @Override
    public String url(String address, int port, String database) {
        // TLS would hide from a TcpProxy what passes through it.
        return "jdbc:mysql://" + address + ":" + port + "/" + database
                + "?sslMode=DISABLED&allowPublicKeyRetrieval=true";
    }
}
