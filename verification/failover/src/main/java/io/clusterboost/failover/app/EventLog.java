package io.clusterboost.failover.app;

import io.clusterboost.batch.JobGivenUpEvent;
import io.clusterboost.batch.JobResumedEvent;
import io.clusterboost.steps.PartitionTakeoverEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Prints what an application hears of recovery. */
@Component
class EventLog {

    @EventListener({PartitionTakeoverEvent.class, JobResumedEvent.class, JobGivenUpEvent.class})
    void print(Object event) {
        System.out.println("event " + event);
    }
}
