package io.clusterboost.batch.internal.recovery;

import io.clusterboost.batch.internal.ownership.Casualty;
import io.clusterboost.batch.internal.ownership.ChildJobs;
import io.clusterboost.batch.internal.ownership.Claim;
import io.clusterboost.batch.internal.ownership.Intent;
import io.clusterboost.batch.internal.ownership.Owner;
import io.clusterboost.batch.internal.ownership.Ownership;
import io.clusterboost.batch.internal.ownership.OwnershipLostException;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.launch.Creation;
import io.clusterboost.steps.internal.repository.RepositoryAccess;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;

/**
 * Takes a job instance from an owner that is gone, closes its execution, and resumes it, leaves it for another node or
 * gives it up. Each stage is stored, so a node that dies half-way is recovered in its turn.
 */
public final class Recovery {

    private static final Log log = LogFactory.getLog(Recovery.class);

    private final Ownership ownership;
    private final RepositoryAccess access;
    private final JobCatalog catalog;
    private final ResumePolicy policy;
    private final Resumer resumer;

    Recovery(Ownership ownership, RepositoryAccess access, JobCatalog catalog, ResumePolicy policy, Resumer resumer) {
        this.ownership = ownership;
        this.access = access;
        this.catalog = catalog;
        this.policy = policy;
        this.resumer = resumer;
    }

    /** Whether this node has anything to do about an instance that waits to be resumed. */
    boolean concerns(Owner vacant, boolean adopting) {
        return vacant.intent() != Intent.PASS
                || vacant.nested()
                || (adopting && canRun(vacant.jobName()))
                || policy.objection(vacant.jobName(), silenceOf(vacant, Duration.ZERO))
                        .isPresent();
    }

    /** Closes the execution and no more, for a launch by hand that is about to follow. */
    public void close(Owner seen, Duration silence) {
        underClaim(seen, silence, claim -> {
            interrupted(claim, current(claim));
            return false;
        });
    }

    void recover(Owner seen, Duration silence, boolean adopting) {
        underClaim(seen, silence, claim -> {
            Optional<JobExecution> interrupted = interrupted(claim, current(claim));
            if (interrupted.isEmpty() || seen.nested()) {
                ownership.store().delete(claim);
                return false;
            }
            JobExecution execution = interrupted.get();
            Owner owner = current(claim);
            Optional<String> objection = policy.objection(owner.jobName(), silenceOf(owner, silence));
            if (objection.isEmpty() && catalog.job(owner.jobName()).isPresent()) {
                objection = policy.objection(execution, owner.deaths(), stepsOf(execution));
            }
            if (objection.isPresent()) {
                ownership.cover(execution, claim);
                execution.setExitStatus(execution
                        .getExitStatus()
                        .addExitDescription("It does not resume by itself: " + objection.get()));
                access.repository().update(execution);
                resumer.giveUp(claim, execution, objection.get());
                return false;
            }
            boolean resuming = adopting && canRun(owner.jobName());
            if (resuming) {
                resumer.resume(claim, execution, owner.nodeName());
            }
            return resuming;
        });
    }

    /** The work answers whether it has passed the claim on. */
    private void underClaim(Owner seen, Duration silence, Predicate<Claim> work) {
        ownership.seize(seen, silence).ifPresent(claim -> {
            try {
                if (!work.test(claim)) {
                    ownership.drop(claim);
                }
            } catch (RuntimeException | Error failure) {
                ownership.forget(claim);
                throw failure;
            }
        });
    }

    /** Closes the execution if it still shows as running, and returns it if it is waiting to be resumed. */
    private Optional<JobExecution> interrupted(Claim claim, Owner owner) {
        Long id = owner.executionId();
        if (id == null) {
            return Optional.empty();
        }
        boolean stopWanted = owner.intent() == Intent.STOP;
        AtomicReference<JobExecution> lost = new AtomicReference<>();
        Optional<JobExecution> waiting = access.inTransaction(() -> {
            JobExecution execution = access.repository().getJobExecution(id);
            if (execution == null || Creation.isFinal(execution.getStatus())) {
                return Optional.empty();
            }
            if (!execution.isRunning()) {
                if (!Casualty.isAmong(execution)) {
                    // It was handed over in good order, which ends a series of deaths.
                    ownership.store().setDeaths(claim, 0);
                }
                return Optional.of(execution)
                        .filter(ended ->
                                !stopWanted && (owner.intent() == Intent.PASS || claim.intent() == Intent.PASS));
            }
            claim.intend(Intent.PASS);
            ownership.cover(execution, claim);
            String reason = "node " + owner.nodeName() + " was lost while it managed this execution";
            Casualty.close(
                    execution, stopWanted ? BatchStatus.STOPPED : BatchStatus.FAILED, reason, access.repository());
            ownership.store().setDeaths(claim, ResumePolicy.deathsAfter(execution, owner.deaths(), stepsOf(execution)));
            log.warn(
                    "Execution %d of job '%s' is %s: %s".formatted(id, owner.jobName(), execution.getStatus(), reason));
            lost.set(execution);
            return Optional.of(execution).filter(closed -> !stopWanted);
        });
        Optional.ofNullable(lost.get()).ifPresent(resumer::tellOfLoss);
        return waiting;
    }

    private ResumePolicy.Steps stepsOf(JobExecution execution) {
        return new ResumePolicy.Steps() {
            @Override
            public Optional<Step> find(String name) {
                return catalog.step(execution, name);
            }

            @Override
            public Optional<ResumePolicy.Child> childOf(StepExecution step) {
                return ChildJobs.of(step, access.repository())
                        .map(child -> new ResumePolicy.Child(child, stepsOf(child)));
            }
        };
    }

    private Owner current(Claim claim) {
        return ownership
                .store()
                .find(claim.key())
                .filter(claim::is)
                .orElseThrow(() -> new OwnershipLostException(claim.jobName()));
    }

    private boolean canRun(String jobName) {
        return policy.cluster().refusal(jobName).isEmpty()
                && catalog.job(jobName).isPresent();
    }

    private static Duration silenceOf(Owner owner, Duration otherwise) {
        return Objects.requireNonNullElse(owner.silence(), otherwise);
    }
}
