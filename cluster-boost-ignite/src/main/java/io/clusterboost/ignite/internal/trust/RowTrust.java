package io.clusterboost.ignite.internal.trust;

import io.clusterboost.ignite.ClusterProperties;
import io.clusterboost.jdbc.internal.nodes.NodeRow;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides which rows of the node table may be dialled and accepted. Whoever joins can run code, so being able to write
 * a row must not be enough. It does no I/O, and looks up no name that a row gives.
 */
public final class RowTrust {

    private static final Logger log = LoggerFactory.getLogger(RowTrust.class);

    /** As {@code InetAddress} writes such an address. Anything else could be taken for a host's name. */
    private static final Pattern LOOPBACK =
            Pattern.compile("127(\\.(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)){3}|(0:){7}1");

    private final String cluster;
    private final ClusterSecret secret;
    private final boolean guardedOtherwise;

    public RowTrust(String cluster, ClusterSecret secret, ClusterProperties properties) {
        this.cluster = cluster;
        this.secret = secret;
        guardedOtherwise = properties.trustedNetwork() || properties.ssl().bundle() != null;
        if (secret.followsNone()) {
            log.warn("While cluster.previous-secret is 'none', whoever can write cb_node can run code on this node."
                    + " Remove that setting once all nodes have cluster.secret.");
        }
    }

    /** Null without a secret. */
    public @Nullable String signatureOf(String id, InetSocketAddress address, String certificate) {
        return secret.isSet()
                ? secret.sign(fields(id, address.getAddress().getHostAddress(), address.getPort(), certificate))
                : null;
    }

    public boolean trusts(NodeRow row) {
        String address = row.address();
        if (address == null || row.port() < 1 || row.port() > 0xffff) {
            return false;
        }
        return secret.isSet()
                ? secret.followsNone()
                        || secret.hasSigned(fields(row.id(), address, row.port(), row.certificate()), row.signature())
                : guardedOtherwise || LOOPBACK.matcher(address).matches();
    }

    /** Completes a sentence about a row that is not trusted. */
    public String objection() {
        return secret.isSet()
                ? "its row in cb_node is not signed with this node's cluster.secret"
                : "it is not on loopback, and this node has no cluster.secret";
    }

    private List<String> fields(String id, String address, int port, String certificate) {
        return List.of("row", cluster, id, address, String.valueOf(port), certificate);
    }
}
