package io.clusterboost.ignite.internal.forming;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import org.apache.ignite.Ignite;

/**
 * The topology that a node is in, as it tells a node outside it. After a cut there are several, and Ignite never
 * merges them: the nodes of one must restart Ignite and join the other.
 *
 * @param nodes their ids; empty while the node is still joining
 * @param founded when the first node of its line started; the halves of one cut share it
 * @param since when its oldest node started, or when a lone node last woke from a freeze
 */
record ClusterHalf(String cluster, Set<String> nodes, long founded, long since) {

    private static final int FORMAT = 0xCB01;

    /** Newcomers that began on their own have none of the data. Of one line, the larger half stays, else the older. */
    static final Comparator<ClusterHalf> STRONGEST_FIRST = Comparator.comparingLong(ClusterHalf::founded)
            .thenComparingInt(half -> -half.nodes.size())
            .thenComparingLong(ClusterHalf::since)
            .thenComparing(
                    half -> half.nodes.stream().min(Comparator.naturalOrder()).orElse(""));

    static long foundingOf(Ignite ignite) {
        return ignite.configuration().getDiscoverySpi().getGridStartTime();
    }

    /** While two views still share a node, Ignite has not finished noticing the cut. */
    boolean yieldsTo(ClusterHalf other) {
        return Collections.disjoint(nodes, other.nodes) && STRONGEST_FIRST.compare(other, this) < 0;
    }

    /** Whether this half is what remains of that node's line. A node that has just woken does not tell its line. */
    boolean wentOnWithout(String node, long line) {
        return !nodes.isEmpty() && !nodes.contains(node) && (founded == line || hasJustWoken());
    }

    /** Whether the node that tells it does not know yet if it was dropped during a freeze. */
    boolean hasJustWoken() {
        return founded == Long.MAX_VALUE && !nodes.isEmpty();
    }

    void writeTo(OutputStream target) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeShort(FORMAT);
        out.writeUTF(cluster);
        out.writeLong(founded);
        out.writeLong(since);
        out.writeShort(nodes.size());
        for (String node : nodes) {
            out.writeUTF(node);
        }
        bytes.writeTo(target);
        target.flush();
    }

    static ClusterHalf readFrom(InputStream source) throws IOException {
        DataInputStream in = new DataInputStream(source);
        if (in.readUnsignedShort() != FORMAT) {
            throw new IOException("Something other than a node answered");
        }
        String cluster = in.readUTF();
        long founded = in.readLong();
        long since = in.readLong();
        Set<String> nodes = new HashSet<>();
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            nodes.add(in.readUTF());
        }
        return new ClusterHalf(cluster, nodes, founded, since);
    }
}
