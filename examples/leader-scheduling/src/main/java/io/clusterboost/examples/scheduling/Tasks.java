package io.clusterboost.examples.scheduling;

import io.clusterboost.scheduler.Fire;
import io.clusterboost.scheduler.LeaderElection;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

@Component
class Tasks {

    private final LeaderElection election;

    Tasks(LeaderElection election) {
        this.election = election;
    }

    @Scheduled(cron = "* * * * * *")
    void cron() {
        report("cron");
    }

    @Scheduled(fixedRate = 1000)
    void fixedRate() {
        report("fixedRate");
    }

    void report(String task) {
        System.out.println("fired " + task + " " + Fire.current().scheduledAt() + " on " + election.getNodeName());
    }
}
