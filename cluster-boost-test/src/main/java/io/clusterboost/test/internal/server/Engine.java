package io.clusterboost.test.internal.server;

import io.clusterboost.test.TestDatabase;
import io.clusterboost.test.internal.process.Signal;
import io.clusterboost.test.internal.process.Workspace;
import java.util.List;

/** What differs between the database products that the kit can start. */
public interface Engine {

    /** Prepares the workspace for a first start, and returns the command that runs the server. */
    List<String> install(Workspace workspace, ServerSettings settings);

    String url(String address, int port, String database);

    /** The database that exists from the start. */
    String adminDatabase();

    void createDatabase(TestDatabase admin, Workspace workspace, String name);

    void dropDatabase(TestDatabase admin, TestDatabase database);

    /** Statements, run in {@code database}, that add a user who can connect to it and has no right to its tables. */
    List<String> createUser(String database, String user, String password);

    /** Ends all sessions and shuts down in good order. */
    default Signal stopSignal() {
        return Signal.TERM;
    }

    /** Ends the server at once, and leaves none of its processes. */
    default Signal crashSignal() {
        return Signal.KILL;
    }
}
