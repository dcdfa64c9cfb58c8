package io.clusterboost.batch.internal.work;

import io.clusterboost.batch.internal.ownership.Casualty;
import io.clusterboost.batch.internal.ownership.Claim;
import io.clusterboost.batch.internal.ownership.Intent;
import io.clusterboost.batch.internal.ownership.Owner;
import io.clusterboost.batch.internal.ownership.Ownership;
import io.clusterboost.batch.internal.ownership.OwnershipLostException;
import io.clusterboost.batch.internal.ownership.Snapshots;
import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.steps.internal.cluster.Nodes;
import io.clusterboost.steps.internal.cluster.Outcome;
import io.clusterboost.steps.internal.crew.Turns;
import io.clusterboost.steps.internal.manager.NodeRefusals;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInterruptedException;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;

/** The manager's side of one execution of a stock partitioned step: hands partitions to nodes with a free slot. */
final class StockDispatch {

    record Services(
            ClusterNodes nodes,
            StockHost local,
            Ownership ownership,
            Admission admission,
            JobRepository repository,
            Turns turns) {}

    private record Flight(StepExecution partition, Nodes.Peer node, StockNodes.Started started) {
        CompletableFuture<Outcome> outcome() {
            return started.outcome();
        }
    }

    private static final Duration PAUSE = Duration.ofMillis(100);

    private static final Duration STANDSTILL = Duration.ofMillis(300);

    private final Services services;
    private final StepExecution manager;
    private final String jobName;
    private final String workerStep;
    private final NodeRefusals refusals;
    private final StockNodes nodes;
    private final Claim claim;
    private final Deque<StepExecution> waiting = new ArrayDeque<>();
    private final List<Flight> flights = new ArrayList<>();
    private final Semaphore landed = new Semaphore(0);
    private Optional<String> breakdown = Optional.empty();

    StockDispatch(Services services, String workerStep, StepExecution manager) {
        JobExecution job = manager.getJobExecution();
        this.jobName = job.getJobInstance().getJobName();
        this.services = services;
        this.manager = manager;
        this.workerStep = workerStep;
        this.refusals = new NodeRefusals(workerStep, services.nodes());
        this.nodes = new StockNodes(services.nodes(), services.local(), refusals);
        this.claim = services.ownership().claimOn(job).orElseThrow(() -> new OwnershipLostException(jobName));
    }

    Collection<StepExecution> run(Collection<StepExecution> partitions)
            throws InterruptedException, JobInterruptedException {
        try (Turns.Turn turn = services.turns().newTurn()) {
            dispatch(partitions, turn);
        } catch (InterruptedException | RuntimeException | Error failure) {
            claim.leaveToRecovery();
            throw failure;
        }
        if (breakdown.isPresent()) {
            throw new IllegalStateException(breakdown.get());
        }
        if (partitions.stream().anyMatch(partition -> partition.getStatus() == BatchStatus.STOPPED)
                && partitions.stream().noneMatch(partition -> partition.getStatus() == BatchStatus.FAILED)) {
            throw new JobInterruptedException("A partition was stopped");
        }
        return partitions;
    }

    private void dispatch(Collection<StepExecution> partitions, Turns.Turn turn) throws InterruptedException {
        services.repository().updateExecutionContext(manager.getJobExecution());
        partitions.stream()
                .sorted(Comparator.comparingLong(StepExecution::getId))
                .forEach(waiting::add);
        turn.await(this::isEnding);
        while (!flights.isEmpty() || (!waiting.isEmpty() && !isEnding())) {
            if (isEnding()) {
                flights.forEach(flight -> flight.started().stop().run());
            } else if (!turn.isOver() || (flights.isEmpty() && turn.await(this::isEnding))) {
                launchWhatFits();
            }
            if (landed.tryAcquire(PAUSE.toMillis(), TimeUnit.MILLISECONDS)) {
                landed.drainPermits();
            }
            flights.removeIf(this::hasEnded);
        }
        for (StepExecution partition : partitions) {
            if (partition.getStatus().isRunning()) {
                Casualty.close(partition, BatchStatus.STOPPED, "the step ended first", services.repository());
            }
        }
    }

    private boolean isEnding() {
        return manager.isTerminateOnly() || breakdown.isPresent();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The outcome itself is read in hasEnded.
    private void launchWhatFits() {
        int limit = Objects.requireNonNullElse(
                services.admission().steps().job(jobName).maxPartitions(), Integer.MAX_VALUE);
        while (!waiting.isEmpty() && flights.size() < limit) {
            Optional<Nodes.Peer> free = nodes.freeNode(node ->
                    flights.stream().filter(each -> each.node().equals(node)).count());
            if (free.isEmpty()) {
                breakdown = refusals.check(!flights.isEmpty());
                return;
            }
            StepExecution partition = waiting.remove();
            Work.StockPartition work = new Work.StockPartition(
                    jobName,
                    workerStep,
                    services.admission().requiredVersion(jobName),
                    partition.getId(),
                    claim.key(),
                    claim.token());
            Flight flight = new Flight(partition, free.get(), nodes.start(free.get(), work, partition));
            flight.outcome().whenComplete((result, lost) -> landed.release());
            flights.add(flight);
        }
    }

    private boolean hasEnded(Flight flight) {
        if (nodes.isPresent(flight.node()) && !flight.outcome().isDone()) {
            return false;
        }
        StepExecution partition = flight.partition();
        boolean answered = flight.outcome().isDone() && !flight.outcome().isCompletedExceptionally();
        if (!answered) {
            freeOwnerRow();
        }
        Snapshots.copy(Objects.requireNonNull(services.repository().getStepExecution(partition.getId())), partition);
        Outcome outcome = answered ? flight.outcome().join() : null;
        if (outcome instanceof Outcome.Refused refused && partition.getStatus() == BatchStatus.STARTING) {
            refusals.ended(flight.node().id(), flight.node().name(), refused);
            waiting.addFirst(partition);
        } else if (outcome instanceof Outcome.Stopped && partition.getStatus() == BatchStatus.STARTING) {
            // It was withdrawn before its node began it.
            waiting.addFirst(partition);
        } else if (outcome instanceof Outcome.Failed failed) {
            if (partition.getFailureExceptions().isEmpty()) {
                partition.addFailureException(failed.cause());
            }
        } else if (partition.getStatus().isRunning()) {
            String reason =
                    "node %s was lost while it ran %s".formatted(flight.node().name(), partition.getStepName());
            Casualty.close(partition, BatchStatus.FAILED, reason, services.repository());
            if (breakdown.isEmpty()) {
                breakdown = Optional.of("The step failed because " + reason);
                countDeath(partition);
            }
            claim.intend(Intent.PASS);
        } else if (partition.getStatus() == BatchStatus.STOPPED && !isEnding()) {
            // Its node is shutting down, unless an operator stopped the job, and then that wins.
            claim.intend(Intent.PASS);
            manager.setTerminateOnly();
        }
        return true;
    }

    /** A frozen worker may hold the owner's row, which every write of this job needs. A healthy one moves it on. */
    private void freeOwnerRow() {
        withOwner(owner -> {
            LockSupport.parkNanos(STANDSTILL.toNanos());
            services.ownership().store().endHolder(owner);
        });
    }

    /** By the lost partition alone: the others' progress does not make it less deadly. */
    private void countDeath(StepExecution lost) {
        withOwner(owner ->
                services.ownership().store().setDeaths(claim, lost.getCommitCount() > 0 ? 1 : owner.deaths() + 1));
    }

    private void withOwner(Consumer<Owner> work) {
        Backoff.retry(services.admission().steps().databaseWait(), () -> {
            services.ownership().store().find(claim.key()).filter(claim::is).ifPresent(work);
            return true;
        });
    }
}
