package io.clusterboost.steps.internal.call;

import io.clusterboost.jobs.internal.progress.StageFigures;
import io.clusterboost.steps.Limits;
import io.clusterboost.steps.StepProperties;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.definition.CallOptions;
import io.clusterboost.steps.internal.event.Sending;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.step.StepExecution;

/** The manager's part in a step's calls: it states the limits, and frees the shares of crews that have gone. */
public final class CallSteering {

    private static final int MOST_TRIES = 10;

    private final BoundStep<?, ?> step;
    private final StepProperties.Job settings;
    private final CallShareStore store;
    private final List<String> calling;
    private final String sendingCrew;

    public CallSteering(BoundStep<?, ?> step, StepExecution execution, StepProperties.Job settings) {
        this.step = step;
        this.settings = settings;
        this.calling = Stream.concat(
                        step.stages().thatCall().mapToObj(step.stages()::nameOf),
                        Stream.ofNullable(step.definition().sending()).map(sending -> Sending.STAGE))
                .toList();
        this.sendingCrew = sendingCrewOf(execution);
        this.store = new CallShareStore(step.target().sql(), execution);
    }

    /** The name under which the manager holds a share for its sends. */
    public static String sendingCrewOf(StepExecution execution) {
        return Sending.STAGE + execution.getId();
    }

    /** The limits as they apply. Where they say nothing of calls, the job's settings hold, and then the step's own. */
    public Limits completed(Limits limits) {
        CallOptions own = step.definition().calls();
        return calling.isEmpty()
                ? new Limits(limits.rowsPerSecond(), limits.maxPartitions())
                : new Limits(
                        limits.rowsPerSecond(),
                        limits.maxPartitions(),
                        firstOf(limits.maxCalls(), settings.maxCalls(), own.maxCalls()),
                        firstOf(limits.callsPerSecond(), settings.callsPerSecond(), own.perSecond()));
    }

    /** Returns the figures of the stages that call, by name. The limits must be {@link #completed}. */
    public Map<String, StageFigures> steer(Limits limits, Predicate<String> crewIsLive) {
        Integer maxCalls = limits.maxCalls();
        if (maxCalls == null) {
            return Map.of();
        }
        double perSecond = Objects.requireNonNullElse(limits.callsPerSecond(), 0.0);
        for (int tries = 1; ; tries++) {
            CallShareStore.Stored stored = store.read().orElse(null);
            if (stored == null) {
                return Map.of();
            }
            CallShares next = stored.shares().steered(maxCalls, perSecond, crewIsLive.or(sendingCrew::equals));
            if (store.replace(stored, next) || tries == MOST_TRIES) {
                return calling.stream().collect(Collectors.toMap(name -> name, next::describe));
            }
        }
    }

    private static <T> @Nullable T firstOf(@Nullable T first, @Nullable T second, @Nullable T third) {
        return first != null ? first : second != null ? second : third;
    }
}
