package io.clusterboost.batch.internal.table;

import io.clusterboost.batch.internal.work.CrewHost;
import io.clusterboost.batch.internal.work.StockHost;
import io.clusterboost.batch.internal.work.Work;
import io.clusterboost.steps.internal.cluster.Outcome;
import io.clusterboost.steps.spi.Directive;

/** Where the work that this node takes is done. */
interface Host {

    /** Returns when the work has ended. An interrupt means that its manager has gone. */
    Outcome run(Work work);

    /** Answers with this node's slots, or 0 if the work is not ready for the directive yet. */
    int direct(Work work, Directive directive);

    /** The application's own steps. */
    record Steps(CrewHost crews, StockHost partitions) implements Host {

        @Override
        public Outcome run(Work work) {
            return work instanceof Work.ParallelCrew crew
                    ? crews.run(crew)
                    : partitions.run((Work.StockPartition) work);
        }

        @Override
        public int direct(Work work, Directive directive) {
            if (work instanceof Work.ParallelCrew crew) {
                return crews.direct(crew.assignment().crewId(), directive);
            }
            if (directive.stop()) {
                partitions.stop(((Work.StockPartition) work).stepExecutionId());
            }
            return partitions.slots();
        }
    }
}
