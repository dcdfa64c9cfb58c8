package io.clusterboost.steps.internal.crew;

import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.StepProperties;
import io.clusterboost.steps.internal.cluster.Crew;
import io.clusterboost.steps.internal.cluster.Nodes;
import io.clusterboost.steps.internal.cluster.Outcome;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.snapshot.NodeSnapshots;
import io.clusterboost.steps.internal.stock.PrivateJobExecution;
import io.clusterboost.steps.internal.stock.Scopes;
import io.clusterboost.steps.spi.Assignment;
import io.clusterboost.steps.spi.Directive;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.scope.context.JobContext;
import org.springframework.batch.core.scope.context.JobSynchronizationManager;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Starts this node's crews, and knows what is running here so that a shutdown can wait for it. Thread-safe. */
public final class LocalCrews {

    private static final Log log = LogFactory.getLog(ParallelStep.class);

    private final Slots slots;
    private final StepProperties properties;
    private final Supplier<Nodes> nodes;
    private final NodeSnapshots snapshots;
    private final CustomizableThreadFactory threads = new CustomizableThreadFactory("batch-worker-");
    private final Set<LocalCrew> crews = ConcurrentHashMap.newKeySet();
    private final Set<JobContext> managed = ConcurrentHashMap.newKeySet();
    private volatile boolean leaving;

    public LocalCrews(Slots slots, StepProperties properties, Supplier<Nodes> nodes, NodeSnapshots snapshots) {
        this.slots = slots;
        this.properties = properties;
        this.nodes = nodes;
        this.snapshots = snapshots;
        threads.setDaemon(true);
    }

    public NodeSnapshots snapshots() {
        return snapshots;
    }

    /** The slots, once they are adapted to the step's databases. */
    public int slotsFor(BoundStep<?, ?> step) {
        return slots.countFor(step.databases());
    }

    public int slots() {
        return slots.count();
    }

    /** For the manager's own node, whose job scope the workers share. */
    public Crew start(
            Assignment assignment, StepExecution execution, BoundStep<?, ?> step, int partitions, Runnable onIdle) {
        return launch(assignment, execution, partitions, onIdle, crew -> () -> crew.work(step, execution));
    }

    /** For a manager elsewhere: the job's scope lasts here as long as the crew. */
    public Crew startForPeer(
            Assignment assignment, StepExecution loaded, Function<StepExecution, BoundStep<?, ?>> binding) {
        StepExecution own = Scopes.privateCopy(loaded, new PrivateJobExecution(loaded.getJobExecution()));
        return launch(
                assignment,
                own,
                Integer.MAX_VALUE,
                () -> {},
                crew -> () -> Scopes.within(own, execution -> crew.work(binding.apply(execution), execution)));
    }

    private Crew launch(
            Assignment assignment,
            StepExecution execution,
            int firstWorkers,
            Runnable onIdle,
            Function<LocalCrew, Callable<Outcome>> work) {
        LocalCrew crew = new LocalCrew(
                assignment,
                slots,
                firstWorkers,
                wanted -> slots.workersForEachOf(crews.size(), wanted),
                properties,
                nodes.get(),
                snapshots,
                threads,
                onIdle);
        crews.add(crew);
        // A node that would rather not work on a job does so where no other can.
        Optional<String> refusal = leaving
                ? Optional.of("it is shutting down")
                : nodes.get()
                        .refusal(assignment.jobName())
                        .filter(reason -> !new RunContext(execution).isBoundToManager());
        if (refusal.isPresent()) {
            end(crew, new Outcome.Refused(refusal.get(), true));
        } else {
            threads.newThread(() -> end(crew, outcomeOf(crew, execution, work.apply(crew))))
                    .start();
        }
        return crew;
    }

    /** What goes wrong outside the workers is this node's trouble, such as a table that it cannot see. */
    private static Outcome outcomeOf(LocalCrew crew, StepExecution execution, Callable<Outcome> work) {
        try {
            return work.call();
        } catch (Exception | Error trouble) {
            crew.abandon();
            logInJob(execution, trouble);
            return Outcome.Refused.by(trouble);
        }
    }

    /** On a job's thread the log knows which secrets to leave out. */
    private static void logInJob(StepExecution execution, Throwable trouble) {
        JobSynchronizationManager.register(execution.getJobExecution());
        try {
            log.warn("This node cannot work on step '" + execution.getStepName() + "'", trouble);
        } finally {
            JobSynchronizationManager.close();
        }
    }

    private void end(LocalCrew crew, Outcome outcome) {
        crew.outcome().complete(outcome);
        crews.remove(crew);
    }

    /** Call on a thread of the job. */
    public void managing(JobExecution execution) {
        JobContext scope = JobSynchronizationManager.getContext();
        // A step that a test executes by itself has no job to close the scope.
        if (scope != null && execution.getStartTime() != null && managed.add(scope)) {
            // The job's scope closes after its final status is stored.
            scope.registerDestructionCallback(LocalCrews.class.getName(), () -> managed.remove(scope));
        }
    }

    public boolean isLeaving() {
        return leaving;
    }

    /** Ends all work at the next chunk boundary, and takes no more. */
    void leave() {
        leaving = true;
        crews.forEach(crew -> crew.direct(Directive.STOP).join());
    }

    void stay() {
        leaving = false;
    }

    boolean isQuiet() {
        return crews.isEmpty() && managed.isEmpty();
    }
}
