package io.clusterboost.ignite.internal.forming;

import io.clusterboost.ignite.ClusterProperties;
import io.clusterboost.jdbc.SetupException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Where this node listens, and where the others dial it.
 *
 * @param bound also the source of outgoing connections
 */
public record NodeAddress(InetAddress bound, InetAddress advertised) {

    /** The first host of a JDBC URL, also of the forms {@code @host:port:sid} and {@code (HOST=host)}. */
    private static final Pattern DATABASE_HOST =
            Pattern.compile("(?i)(?:\\(host\\s*=\\s*|//|thin:[^@]*@)(\\[[\\p{XDigit}:.]+]|[\\w.-]+)(?=[:/;,?)\\\\]|$)");

    /** Faces the hosts if there are any, else the database, so that no other network sees the ports. */
    static NodeAddress choose(ClusterProperties properties, Optional<String> jdbcUrl) {
        InetAddress bound = properties.address();
        InetAddress advertised = properties.advertisedAddress();
        if (bound == null) {
            bound = facing(properties, jdbcUrl);
        } else {
            requireOwn(bound);
        }
        if (advertised == null) {
            advertised = bound.isAnyLocalAddress() ? facing(properties, jdbcUrl) : bound;
        }
        return new NodeAddress(bound, advertised);
    }

    static Optional<String> databaseHost(String jdbcUrl) {
        return DATABASE_HOST.matcher(jdbcUrl).results().findFirst().map(match -> match.group(1));
    }

    private static void requireOwn(InetAddress address) {
        try (Socket unconnected = new Socket()) {
            unconnected.bind(new InetSocketAddress(address, 0));
        } catch (IOException failure) {
            throw new SetupException(
                    "cluster.address is %s, which this machine cannot bind: %s"
                            .formatted(address.getHostAddress(), failure.getMessage()),
                    "Name an address of this machine, or none. The one that other nodes dial belongs in cluster.advertised-address.",
                    failure);
        }
    }

    private static InetAddress facing(ClusterProperties properties, Optional<String> jdbcUrl) {
        List<HostRange> targets = properties.hosts().isEmpty()
                ? jdbcUrl.flatMap(NodeAddress::databaseHost).map(HostRange::parse).stream()
                        .toList()
                : HostRange.parseAll(properties.hosts());
        try {
            boolean unresolved = false;
            for (HostRange target : targets) {
                List<InetAddress> addresses = target.resolve();
                unresolved |= addresses.isEmpty();
                for (InetAddress address : addresses) {
                    if (!address.isLoopbackAddress()) {
                        return sourceOfRouteTo(address);
                    }
                }
            }
            return unresolved ? InetAddress.getLocalHost() : InetAddress.getLoopbackAddress();
        } catch (IOException | UncheckedIOException failure) {
            throw new SetupException(
                    "This node cannot tell which of its addresses the other nodes reach: " + failure.getMessage(),
                    "Set cluster.address.",
                    failure);
        }
    }

    /** Connecting a datagram socket only looks up the route; nothing is sent. */
    private static InetAddress sourceOfRouteTo(InetAddress target) throws SocketException {
        try (DatagramSocket socket = new DatagramSocket()) {
            socket.connect(new InetSocketAddress(target, HostRange.DEFAULT_PORT));
            return socket.getLocalAddress();
        }
    }
}
