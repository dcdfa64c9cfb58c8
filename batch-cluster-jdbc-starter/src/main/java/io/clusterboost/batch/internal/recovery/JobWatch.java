package io.clusterboost.batch.internal.recovery;

import io.clusterboost.batch.internal.ownership.Claim;
import io.clusterboost.batch.internal.ownership.Intent;
import io.clusterboost.batch.internal.ownership.Owner;
import io.clusterboost.batch.internal.ownership.Ownership;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jobs.internal.stop.Timeouts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.job.JobExecution;

/** One look at the owner rows: passes stops to this node's jobs, and recovers the jobs of nodes that are gone. */
record JobWatch(Ownership ownership, Recovery recovery, Stops stops, Adoption adoption, Timeouts timeouts) {

    private static final Log log = LogFactory.getLog(JobWatch.class);

    /** Returns how many jobs of this application are running or waiting. */
    int look(boolean leaving) {
        // Before the rows are read, so that a claim without a row is one that was lost.
        List<Claim> running = ownership.claims().stream()
                .filter(claim -> claim.running() != null)
                .toList();
        List<Owner> owners = ownership.store().ofThisApplication();
        Map<String, Owner> byToken = owners.stream().collect(Collectors.toMap(Owner::token, owner -> owner));
        running.forEach(claim ->
                isolated(claim.jobName(), () -> watchOwn(claim, Optional.ofNullable(byToken.get(claim.token())))));
        boolean adopting = adoption.isOn();
        if (!leaving) {
            Function<Owner, Optional<Duration>> silences = ownership.silences();
            owners.forEach(owner -> isolated(owner.jobName(), () -> recoverIfOrphaned(owner, silences, adopting)));
        }
        return owners.size();
    }

    private void watchOwn(Claim claim, Optional<Owner> row) {
        JobExecution execution = claim.running();
        if (execution == null || !execution.isRunning()) {
            return;
        }
        if (row.isPresent()
                && claim.intent() != Intent.STOP
                && (row.get().intent() == Intent.STOP
                        || timeouts.enforce(execution, row.get().age()))) {
            claim.intend(Intent.STOP);
            stops.request(execution);
        }
        if (row.isEmpty() || claim.intent() == Intent.STOP) {
            stops.local().signalSteps(execution);
        }
    }

    private void recoverIfOrphaned(Owner owner, Function<Owner, Optional<Duration>> silences, boolean adopting) {
        if (owner.nodeId() != null) {
            silences.apply(owner).ifPresent(silence -> recovery.recover(owner, silence, adopting));
        } else if (recovery.concerns(owner, adopting)) {
            recovery.recover(owner, Duration.ZERO, adopting);
        }
    }

    /** One job's trouble must not keep the others from being recovered. */
    static void isolated(String what, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | OutOfMemoryError failure) {
            if (SqlErrors.isTransient(failure)) {
                log.debug("Will look again at " + what, failure);
            } else {
                log.warn("Will look again at " + what + " after: " + failure);
            }
        }
    }
}
