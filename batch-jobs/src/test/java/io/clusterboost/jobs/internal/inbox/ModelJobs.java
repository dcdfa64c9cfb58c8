package io.clusterboost.jobs.internal.inbox;

import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.parameters.Parameters;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.util.ReflectionUtils;

/** What {@link Jobs} promises an inbox, in memory. Executions outlive their nodes, as they do in a cluster. */
public final class ModelJobs {

    private final List<Execution> executions = new ArrayList<>();
    private final Map<Map<String, String>, Launch> starts = new HashMap<>();
    private final Map<String, Launch> restarts = new HashMap<>();

    private record Launch(int executionId, long instanceId) {

        Jobs.Launch told() {
            return new Jobs.Launch(executionId, instanceId, false);
        }
    }

    /** One node's view, which passes the point before each call. */
    Jobs through(Runnable point) {
        return (Jobs) Proxy.newProxyInstance(
                Jobs.class.getClassLoader(), new Class<?>[] {Jobs.class}, (proxy, method, arguments) -> {
                    point.run();
                    return ReflectionUtils.invokeMethod(
                            ModelJobs.class.getDeclaredMethod(method.getName(), method.getParameterTypes()),
                            this,
                            arguments);
                });
    }

    /** Ends the running executions, each as its work on its file says. */
    void finish(Predicate<String> work) {
        executions.replaceAll(each -> each.status().isRunning()
                ? execution(
                        each.id(),
                        each.instanceId(),
                        work.test(each.parameters().get("file")) ? BatchStatus.COMPLETED : BatchStatus.FAILED,
                        each.parameters())
                : each);
    }

    public Jobs.Launch startOnce(String job, JobParameters parameters) {
        return starts.computeIfAbsent(
                        Parameters.asText(new JobParameters(parameters.getIdentifyingParameters())),
                        identity -> add(starts.size(), Parameters.asText(parameters)))
                .told();
    }

    public Jobs.Launch restart(long executionId, Map<String, String> parameters, String key) {
        long instanceId = executions.get((int) executionId).instanceId();
        return restarts.computeIfAbsent(instanceId + key, absent -> {
                    if (latestOfInstance(instanceId).orElseThrow().id() != executionId) {
                        throw new JobRefusedException(JobRefusedException.Reason.NOT_LATEST, "not the latest");
                    }
                    return add(instanceId, parameters);
                })
                .told();
    }

    public Optional<Execution> latestOfInstance(long instanceId) {
        return executions.stream()
                .filter(each -> each.instanceId() == instanceId)
                .reduce((earlier, later) -> later);
    }

    public boolean isInProgress(long instanceId) {
        return latestOfInstance(instanceId).orElseThrow().status().isRunning();
    }

    private Launch add(long instanceId, Map<String, String> parameters) {
        executions.add(execution(executions.size(), instanceId, BatchStatus.STARTED, parameters));
        return new Launch(executions.size() - 1, instanceId);
    }

    private static Execution execution(long id, long instanceId, BatchStatus status, Map<String, String> parameters) {
        return new Execution(id, instanceId, "load", status, "", "", 0, null, null, 0, parameters, Set.of());
    }
}
