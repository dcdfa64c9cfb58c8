package io.clusterboost.ignite.internal.forming;

import io.clusterboost.ignite.internal.members.Member;
import io.clusterboost.ignite.internal.members.NodeDirectory;
import io.clusterboost.jdbc.internal.threads.Loop;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.ignite.internal.util.IgniteUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks discovery ports which half they are in, all at once. Ignite itself would try them one by one, wait long for each
 * silent one, and join whatever answers.
 */
public final class PeerFinder implements AutoCloseable {

    /** Sent where Ignite expects its first message; {@link NodeDiscovery} answers it. */
    static final String QUESTION = "cluster-boost: which half?";

    record Answer(InetSocketAddress address, ClusterHalf half) {}

    private static final Logger log = LoggerFactory.getLogger(PeerFinder.class);
    private static final int CONNECT_MILLIS = 1000;
    private static final int ANSWER_MILLIS = 2000;
    private static final byte JAVA_SERIALIZATION = 1;

    private final String cluster;
    private final NodeNetwork network;
    private final NodeDirectory registry;
    private final Set<Integer> unlistedPorts = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(Loop.daemons("cluster-scout"));

    public PeerFinder(String cluster, NodeNetwork network, NodeDirectory registry) {
        this.cluster = cluster;
        this.network = network;
        this.registry = registry;
    }

    /** A peer whose port was taken listens on a later one, where the host list alone would never find it again. */
    void notePortOf(Member peer) {
        int port = peer.address().getPort();
        if (network.hosts().stream().noneMatch(host -> host.hasPort(port))) {
            unlistedPorts.add(port);
        }
    }

    /** The nodes of this cluster that answer from outside the known addresses, strongest half first. */
    List<Answer> lookBeyond(Set<InetSocketAddress> known) {
        return askAll(Stream.concat(
                        network.hosts().stream().flatMap(host -> host.socketAddresses(unlistedPorts)),
                        registry.peers().stream().map(NodeDirectory.Peer::address))
                .filter(address -> !known.contains(address)));
    }

    /** The nodes of this cluster that answer at these addresses, strongest half first. */
    List<Answer> askAll(Stream<InetSocketAddress> addresses) {
        List<CompletableFuture<Optional<Answer>>> asked = addresses
                .distinct()
                .map(address -> CompletableFuture.supplyAsync(() -> ask(address), threads)
                        .completeOnTimeout(Optional.empty(), ANSWER_MILLIS, TimeUnit.MILLISECONDS))
                .toList();
        return asked.stream()
                .flatMap(answer -> answer.join().stream())
                .filter(answer -> answer.half().cluster().equals(cluster))
                .sorted(Comparator.comparing(Answer::half, ClusterHalf.STRONGEST_FIRST))
                .toList();
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private Optional<Answer> ask(InetSocketAddress address) {
        try (Socket socket = network.tls().isPresent()
                ? network.tls().get().getSocketFactory().createSocket()
                : new Socket()) {
            socket.bind(new InetSocketAddress(network.address().bound(), 0));
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(ANSWER_MILLIS);
            socket.connect(address, CONNECT_MILLIS);
            OutputStream out = socket.getOutputStream();
            out.write(IgniteUtils.IGNITE_HEADER);
            out.write(JAVA_SERIALIZATION);
            ObjectOutputStream objects = new ObjectOutputStream(out);
            objects.writeObject(QUESTION);
            objects.flush();
            return Optional.of(new Answer(address, ClusterHalf.readFrom(socket.getInputStream())));
        } catch (IOException silence) {
            log.debug("No node answers at {}: {}", address, silence.toString());
            return Optional.empty();
        }
    }
}
