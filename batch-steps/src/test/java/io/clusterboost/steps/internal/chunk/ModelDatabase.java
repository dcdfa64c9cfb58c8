package io.clusterboost.steps.internal.chunk;

import static org.junit.jupiter.api.Assertions.assertNotNull;

import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PartitionStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.springframework.dao.QueryTimeoutException;

/** A database with row locks, transactions and an unreliable network, for one thread that plays every part. */
final class ModelDatabase {

    /** What the network does to one request. */
    enum Fate {
        DELIVERED,
        REQUEST_LOST,
        REPLY_LOST,
        /** The client gives up, and the server gets the request later or never. */
        DELAYED
    }

    final Map<Integer, Partition> partitions = new TreeMap<>();
    final List<Integer> rows = new ArrayList<>();
    final List<Runnable> delayed = new ArrayList<>();
    private final Map<Integer, Transaction> locks = new HashMap<>();
    private final Supplier<Fate> network;

    /** The network is asked before every request, and may let others act first. */
    ModelDatabase(Supplier<Fate> network) {
        this.network = network;
    }

    private final class Transaction {
        final Map<Integer, Partition> changed = new HashMap<>();
        final List<Integer> written = new ArrayList<>();
        boolean ended;

        void end(boolean commit) {
            if (commit && !ended) {
                partitions.putAll(changed);
                rows.addAll(written);
            }
            ended = true;
            locks.values().removeIf(this::equals);
        }
    }

    /** One client's connection. */
    final class Session implements PartitionStore {

        private Transaction open;

        void write(List<Integer> items) {
            Transaction transaction = open;
            request(() -> transaction.written.addAll(items));
        }

        @Override
        public Optional<Partition> find(int number) {
            return request(() -> Optional.ofNullable(partitions.get(number)));
        }

        @Override
        public List<Partition> unfinished() {
            return request(() -> partitions.values().stream()
                    .filter(each -> each.state() != Partition.State.DONE)
                    .toList());
        }

        @Override
        public List<Partition> claimable(long epoch) {
            return unfinished().stream().filter(each -> each.isClaimable(epoch)).toList();
        }

        @Override
        public int nextNumber() {
            return request(() -> partitions.size() + 1);
        }

        @Override
        public boolean add(Partition partition) {
            Transaction transaction = open;
            return request(() -> !partitions.containsKey(partition.number()) && change(transaction, partition));
        }

        @Override
        public boolean replace(Partition expected, Partition next) {
            Transaction transaction = open;
            return request(() -> {
                Partition current = partitions.get(expected.number());
                if (transaction != null) {
                    current = transaction.changed.getOrDefault(expected.number(), current);
                }
                return current.token() == expected.token()
                        && current.revision() == expected.revision()
                        && change(transaction, next);
            });
        }

        private boolean change(Transaction transaction, Partition next) {
            Transaction holder = locks.get(next.number());
            if (holder != null && !holder.equals(transaction)) {
                throw new QueryTimeoutException("locked");
            }
            if (transaction == null) {
                partitions.put(next.number(), next);
            } else if (!transaction.ended) {
                locks.put(next.number(), transaction);
                transaction.changed.put(next.number(), next);
            }
            return true;
        }

        @Override
        public void endHolder(Partition seen) {
            request(() -> {
                Transaction holder = locks.get(seen.number());
                if (holder != null && partitions.get(seen.number()).revision() == seen.revision()) {
                    holder.end(false);
                }
                return true;
            });
        }

        @Override
        public void acquit(int number) {
            request(() -> true);
        }

        @Override
        public <T> T inTransaction(Supplier<T> work) {
            Transaction transaction = new Transaction();
            open = transaction;
            try {
                T result;
                try {
                    result = work.get();
                } catch (RuntimeException failure) {
                    // The rollback can be lost too, which leaves the locks held.
                    if (network.get() == Fate.DELIVERED) {
                        transaction.end(false);
                    }
                    throw failure;
                }
                request(() -> {
                    transaction.end(true);
                    return true;
                });
                return result;
            } finally {
                open = null;
            }
        }

        private <T> T request(Supplier<T> work) {
            Fate fate = network.get();
            if (open != null && open.ended) {
                throw new QueryTimeoutException("session ended");
            }
            Runnable unanswered = () -> assertNotNull(work.get());
            switch (fate) {
                case DELIVERED -> {
                    return work.get();
                }
                case REPLY_LOST -> unanswered.run();
                case DELAYED -> delayed.add(unanswered);
                case REQUEST_LOST -> {}
            }
            throw new QueryTimeoutException(fate.name());
        }
    }
}
