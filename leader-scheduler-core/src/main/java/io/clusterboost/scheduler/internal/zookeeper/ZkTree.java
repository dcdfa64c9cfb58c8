package io.clusterboost.scheduler.internal.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.jdbc.SetupException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooKeeper;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;

/** The nodes of one election, addressed by their path below it. */
public final class ZkTree {

    public static final String QUEUE = "queue";
    static final String NODES = "nodes";
    static final String TASKS = "tasks";
    static final String TERM = "term";
    static final String CONTROL = "control";
    static final String FORMAT = "format";

    /** The version of the layout, and of the text in the nodes. */
    private static final long FORMAT_VERSION = 1;

    @FunctionalInterface
    interface Call<T> {
        T on(ZooKeeper client) throws Exception;
    }

    private final ZkSession session;
    private final String root;

    public ZkTree(ZkSession session, String root) {
        this.session = session;
        this.root = root;
    }

    /** Any text as one step of a path. */
    public static String segment(String text) {
        String encoded = URLEncoder.encode(text, UTF_8);
        return encoded.startsWith(".") ? "%2E" + encoded.substring(1) : encoded;
    }

    static String text(String segment) {
        return URLDecoder.decode(segment, UTF_8);
    }

    public static byte[] bytes(long number) {
        return Long.toString(number).getBytes(UTF_8);
    }

    static long number(byte[] data) {
        return data.length == 0 ? 0 : Long.parseLong(new String(data, UTF_8));
    }

    String path(String... steps) {
        return session.resolve(root + "/" + String.join("/", steps));
    }

    <T> T call(Call<T> call) {
        try {
            return call.on(session.client());
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw new DataAccessResourceFailureException("Interrupted while waiting for ZooKeeper", interruption);
        } catch (DataAccessException translated) {
            throw translated;
        } catch (Exception failure) {
            throw new DataAccessResourceFailureException("ZooKeeper: " + failure.getMessage(), failure);
        }
    }

    /** False if another client was first: a node had changed, appeared or gone. */
    boolean attempt(List<Op> operations) {
        return call(client -> {
            try {
                client.multi(operations);
                return true;
            } catch (KeeperException.BadVersionException | KeeperException.NoNodeException lost) {
                return false;
            }
        });
    }

    /** False if it exists. */
    boolean create(String step, byte[] data, CreateMode mode) {
        return createAt(root + "/" + step, data, mode);
    }

    /**
     * Creates whatever is missing of the lasting nodes.
     *
     * @throws SetupException if they have another format
     */
    void install() {
        String parents = root + "/";
        for (int end = parents.indexOf('/', 1); end > 0; end = parents.indexOf('/', end + 1)) {
            String parent = parents.substring(0, end);
            // An ancestor that exists may be one where this client has no right to create.
            if (!exists(parent)) {
                createAt(parent, new byte[0], CreateMode.PERSISTENT);
            }
        }
        create(FORMAT, bytes(FORMAT_VERSION), CreateMode.PERSISTENT);
        long format = number(call(client -> client.getData(path(FORMAT), false, null)));
        if (format != FORMAT_VERSION) {
            throw new SetupException(
                    "The ZooKeeper nodes under %s have format %d, and this release knows format %d."
                            .formatted(root, format, FORMAT_VERSION),
                    "Use the release that wrote them.");
        }
        Stream.of(QUEUE, NODES, TASKS, TERM, CONTROL).forEach(step -> create(step, new byte[0], CreateMode.PERSISTENT));
    }

    /** Throws a {@link SetupException} for a failure that no retry will mend. */
    void refuseIfLasting(DataAccessException failure) {
        if (failure.getMostSpecificCause() instanceof KeeperException refusal) {
            String remedy = switch (refusal.code()) {
                case NONODE -> "Create the node that the connect string ends in, or take it out of that string.";
                case NOAUTH, AUTHFAILED, SESSIONCLOSEDREQUIRESASLAUTH ->
                    "Check leader.zookeeper.username and password, and let that user create, read, write and delete under "
                            + root + ".";
                case INVALIDACL -> "Correct leader.zookeeper.acl. Its scheme 'auth' needs a user to be logged in.";
                default -> null;
            };
            if (remedy != null) {
                throw new SetupException(
                        "ZooKeeper refuses the election under %s: %s.".formatted(root, refusal.getMessage()),
                        remedy,
                        refusal);
            }
        }
    }

    void close() {
        session.close();
    }

    /** Only a node that exists can refuse to be looked at. */
    private boolean exists(String path) {
        return call(client -> {
            try {
                return client.exists(session.resolve(path), false) != null;
            } catch (KeeperException.NoAuthException unreadable) {
                return true;
            }
        });
    }

    private boolean createAt(String path, byte[] data, CreateMode mode) {
        return call(client -> {
            try {
                session.create(path, data, mode);
                return true;
            } catch (KeeperException.NodeExistsException present) {
                return false;
            }
        });
    }
}
