package io.clusterboost.admin;

import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.Jobs;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts and restarts jobs as {@link Jobs} does, but a refusal is an {@link AdminException}. Thread-safe. */
public final class AdminLauncher {

    /** As {@link Jobs.Launch}. */
    public record Launch(long executionId, long instanceId, boolean repeated) {}

    private final Jobs jobs;

    AdminLauncher(Jobs jobs) {
        this.jobs = jobs;
    }

    public Launch start(String jobName, Map<String, String> parameters, @Nullable String key) {
        return launch(() -> jobs.start(jobName, parameters, key));
    }

    public Launch restart(long executionId, Map<String, String> parameters, @Nullable String key) {
        return launch(() -> jobs.restart(executionId, parameters, key));
    }

    private static Launch launch(Supplier<Jobs.Launch> call) {
        try {
            Jobs.Launch launch = call.get();
            return new Launch(launch.executionId(), launch.instanceId(), launch.repeated());
        } catch (JobRefusedException refusal) {
            throw AdminException.of(refusal);
        }
    }
}
