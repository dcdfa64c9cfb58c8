package io.clusterboost.ignite.internal.store;

import io.clusterboost.ignite.internal.serialization.WireFields;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.ignite.IgniteCheckedException;
import org.apache.ignite.cache.CachePeekMode;
import org.apache.ignite.internal.processors.cache.GridCacheContext;
import org.apache.ignite.internal.processors.cache.distributed.dht.topology.GridDhtLocalPartition;
import org.apache.ignite.internal.processors.cache.distributed.dht.topology.GridDhtPartitionState;
import org.apache.ignite.internal.processors.cache.persistence.CacheDataRow;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A copy of what this node held of a repository when it had to restart Ignite. The entries may not fit the heap, so they
 * wait in a temporary file that only this user can read.
 */
final class HeldEntries implements AutoCloseable {

    /** An entry with the time at which it expires, in milliseconds since the epoch, or 0 for never. */
    interface Reader {
        void accept(Object key, byte[] value, long expiry);
    }

    private static final Logger log = LoggerFactory.getLogger(HeldEntries.class);
    private static final byte END = 0;
    private static final byte INTEGER = 1;
    private static final byte LONG = 2;
    private static final byte TEXT = 3;

    private final UUID holder;
    private final long born;
    private final LastPrimaries.Known known;
    private final Map<Integer, Long> offsets = new TreeMap<>();
    private boolean incomplete = true;
    private @Nullable FileChannel file;

    /** Reads Ignite's memory directly, as its API would wait for other nodes. What cannot be copied is left out. */
    HeldEntries(CacheHandle from) {
        holder = from.localId();
        born = from.losses().born();
        known = from.primaries().known();
        try {
            Path path =
                    Files.createTempFile(Path.of(from.ignite().configuration().getWorkDirectory()), "held", null);
            FileChannel channel = FileChannel.open(
                    path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
            file = channel;
            for (GridDhtLocalPartition partition : from.context().topology().localPartitions()) {
                copy(from.context(), partition, channel);
            }
            incomplete = from.context()
                            .shared()
                            .cache()
                            .internalCache(LossRecords.CACHE)
                            .localPeek(from.name(), new CachePeekMode[0])
                    != null;
        } catch (IOException | IgniteCheckedException | RuntimeException | OutOfMemoryError failure) {
            log.error(
                    "Not all entries of the repository '{}' could be kept over the restart of Ignite",
                    from.name(),
                    failure);
        }
    }

    UUID holder() {
        return holder;
    }

    /** Whether the repository has begun anew since this copy was made. */
    boolean precedes(CacheHandle handle) {
        return handle.losses().born() > born;
    }

    boolean isIncomplete() {
        return incomplete;
    }

    /** The nodes whose copies are needed to make the repository whole, should no node have kept running. */
    Set<UUID> companions() {
        return incomplete ? Set.of(MissingPartitions.UNKNOWN) : known.nodes();
    }

    Set<Integer> partitions() {
        return offsets.keySet();
    }

    /** Of two copies, that from the later topology is newer, and then that of the primary owner. */
    long rankOf(int partition) {
        return 2 * known.version() + (holder.equals(known.byPartition().get(partition)) ? 1 : 0);
    }

    void read(int partition, Reader reader) {
        try {
            FileChannel from = Objects.requireNonNull(file).position(Objects.requireNonNull(offsets.get(partition)));
            DataInputStream in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(from)));
            for (byte kind = in.readByte(); kind != END; kind = in.readByte()) {
                reader.accept(readKey(in, kind), WireFields.readBytes(in), in.readLong());
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException failure) {
            log.debug("A temporary file could not be closed", failure);
        }
    }

    private void copy(GridCacheContext<?, ?> cache, GridDhtLocalPartition partition, FileChannel to)
            throws IOException, IgniteCheckedException {
        if (!partition.reserve()) {
            return;
        }
        try {
            if (partition.state() == GridDhtPartitionState.OWNING) {
                long offset = to.position();
                DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(to)));
                for (CacheDataRow row : cache.offheap().cachePartitionIterator(cache.cacheId(), partition.id(), null)) {
                    writeKey(out, row.key().value(cache.cacheObjectContext(), false));
                    WireFields.writeBytes(out, row.value().value(cache.cacheObjectContext(), false));
                    out.writeLong(row.expireTime());
                }
                out.writeByte(END);
                out.flush();
                offsets.put(partition.id(), offset);
            }
        } finally {
            partition.release();
        }
    }

    private static void writeKey(DataOutputStream out, Object key) throws IOException {
        if (key instanceof String text) {
            out.writeByte(TEXT);
            out.writeInt(text.length());
            out.writeChars(text);
        } else {
            out.writeByte(key instanceof Integer ? INTEGER : LONG);
            out.writeLong(((Number) key).longValue());
        }
    }

    private static Object readKey(DataInputStream in, byte kind) throws IOException {
        if (kind == TEXT) {
            return ByteBuffer.wrap(in.readNBytes(Character.BYTES * in.readInt()))
                    .asCharBuffer()
                    .toString();
        }
        long number = in.readLong();
        return kind == INTEGER ? (Object) (int) number : (Object) number;
    }
}
