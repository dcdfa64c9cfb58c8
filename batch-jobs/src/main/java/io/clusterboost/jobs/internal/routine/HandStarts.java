package io.clusterboost.jobs.internal.routine;

import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.due.Run;
import io.clusterboost.jobs.internal.launch.SingleStarts;
import java.time.LocalDate;
import java.util.Objects;
import java.util.Optional;
import org.springframework.batch.core.job.parameters.JobParameters;

/** Makes a start by hand the run of its date, so that neither the routine nor another start repeats it. */
record HandStarts(RoutineKeeper keeper, RunLauncher launcher) implements SingleStarts.Dated {

    @Override
    public Optional<String> dateParameterOf(String job) {
        return driverOf(job).map(driver -> driver.plan().parameter());
    }

    @Override
    public Jobs.Launch startOnce(String job, JobParameters parameters) {
        RoutineDriver driver = driverOf(job).orElseThrow();
        LocalDate date =
                Objects.requireNonNull(parameters.getLocalDate(driver.plan().parameter()));
        Optional<Run> run = driver.request(requests -> requests.startByHand(date, job));
        Run.Launched earlier = run.map(Run::launched).orElse(null);
        if (earlier != null) {
            return new Jobs.Launch(earlier.executionId(), earlier.instanceId(), true);
        }
        int attempt = run.map(Run::attempt).orElse(1);
        Jobs.Launch launch = launcher.launch(job, parameters, attempt);
        driver.request(requests -> {
            requests.adopt(date, job, attempt, RunLauncher.launched(launch));
            return true;
        });
        keeper.wake();
        return launch;
    }

    private Optional<RoutineDriver> driverOf(String job) {
        return keeper.drivers().stream()
                .filter(driver -> driver.plan().graph().has(job))
                .findFirst();
    }
}
