package io.clusterboost.test.internal.server;

import io.clusterboost.test.TestDatabase;
import io.clusterboost.test.internal.process.Programs;
import io.clusterboost.test.internal.process.Workspace;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** H2's TCP server in a JVM of its own, from the jar on the class path. */
public final class H2Engine implements Engine {

    private static final String SERVER = "org.h2.tools.Server";

    @Override
    public List<String> install(Workspace workspace, ServerSettings settings) {
        createFiles(workspace, adminDatabase(), settings.username(), settings.password());
        List<String> properties = settings.extra().entrySet().stream()
                .map(setting -> "-D" + setting.getKey() + "=" + setting.getValue())
                .toList();
        return Programs.join(
                Programs.join(
                        List.of(Programs.java().toString(), "-Dh2.bindAddress=" + settings.address()), properties),
                List.of(
                        "-cp",
                        jar().toString(),
                        SERVER,
                        "-tcp",
                        "-tcpPort",
                        String.valueOf(settings.port()),
                        "-baseDir",
                        "."));
    }

    private static Path jar() {
        try {
            return Path.of(Class.forName(SERVER)
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (ClassNotFoundException | URISyntaxException e) {
            throw new IllegalStateException("Add com.h2database:h2 to the class path", e);
        }
    }

    @Override
    public String url(String address, int port, String database) {
        return "jdbc:h2:tcp://" + address + ":" + port + "/./" + database;
    }

    @Override
    public String adminDatabase() {
        return "admin";
    }

    @Override
    public void createDatabase(TestDatabase admin, Workspace workspace, String name) {
        createFiles(workspace, name, admin.username(), admin.password());
    }

    /** Done here because a server that creates databases on request lets any local user run code. */
    private static void createFiles(Workspace workspace, String name, String username, String password) {
        try {
            DriverManager.getConnection("jdbc:h2:" + workspace.folder().resolve(name), username, password)
                    .close();
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot create the H2 database " + name, e);
        }
    }

    @Override
    public void dropDatabase(TestDatabase admin, TestDatabase database) {
        database.execute("drop all objects delete files");
    }

    @Override
    public List<String> createUser(String database, String user, String password) {
        return List.of("create user " + user + " password '" + password + "'");
    }
}
