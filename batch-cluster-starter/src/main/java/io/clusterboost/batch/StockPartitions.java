package io.clusterboost.batch;

import io.clusterboost.batch.internal.work.StockHost;
import io.clusterboost.batch.internal.work.Work;
import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.ignite.Unaudited;
import io.clusterboost.ignite.internal.serialization.Codec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a partition of a stock partitioned step for a manager on another node. */
@Unaudited
record StockPartitions(StockHost host, Codec codec) implements ClusterTask<StockPartitions.Request, Reply> {

    record Terms(
            String jobName, String workerStep, @Nullable String requiredVersion) {}

    record Request(Terms terms, long stepExecutionId, String ownerKey, String token) {

        static Request of(Work.StockPartition work) {
            return new Request(
                    new Terms(work.jobName(), work.workerStep(), work.requiredVersion()),
                    work.stepExecutionId(),
                    work.ownerKey(),
                    work.token());
        }

        Work.StockPartition work() {
            return new Work.StockPartition(
                    terms.jobName(), terms.workerStep(), terms.requiredVersion(), stepExecutionId, ownerKey, token);
        }
    }

    @Override
    public Reply run(Request request) {
        return Reply.of(host.run(request.work()), codec);
    }

    /** Stops the partitions with these step execution ids, if any, and answers with this node's slots. */
    @Unaudited
    record Control(StockHost host) implements ClusterTask<List<Long>, Integer> {

        @Override
        public Integer run(List<Long> toStop) {
            toStop.forEach(host::stop);
            return host.slots();
        }
    }
}
