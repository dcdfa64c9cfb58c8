package io.clusterboost.test.internal.server;

import io.clusterboost.test.internal.process.Programs;
import io.clusterboost.test.internal.process.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** MariaDB, from the machine's installation. */
public final class MariaDbEngine implements MySqlFamily {

    @Override
    public List<String> install(Workspace workspace, ServerSettings settings) {
        Path init = workspace.write(
                "init.sql",
                "grant all on *.* to " + settings.username() + " identified by '" + settings.password()
                        + "' with grant option;\n");
        Programs.handOver(workspace);
        List<String> files = List.of(
                "--no-defaults", "--datadir=" + workspace.folder().resolve("data"), "--tmpdir=" + workspace.folder());
        workspace.run(Programs.unprivileged(
                Programs.require("mariadb-install-db"), Programs.join(files, List.of("--skip-test-db"))));
        return Programs.unprivileged(
                Programs.require("mariadbd"),
                Programs.join(
                        files,
                        settings.options(
                                Map.of(
                                        "bind_address", settings.address(),
                                        "port", String.valueOf(settings.port()),
                                        "socket", "socket",
                                        "init_file", init.toString(),
                                        "skip_name_resolve", "on",
                                        "character_set_server", "utf8mb4",
                                        "max_connections", "300"),
                                Map.of("innodb_flush_log_at_trx_commit", "2"))));
    }

    @Override
    public String url(String address, int port, String database) {
        return "jdbc:mariadb://" + address + ":" + port + "/" + database;
    }
}
