package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.LeaderElection;
import io.clusterboost.scheduler.ScheduleManager;
import io.clusterboost.scheduler.TaskStatus;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Passes each call on to the schedules of one or more elections. */
public abstract class AbstractScheduleManager implements ScheduleManager {

    /** Never empty. Questions about leadership go to the first. */
    protected abstract List<ElectionSchedules> targets();

    @Override
    public void pause() {
        allControls().forEach(Controls::pause);
    }

    @Override
    public void pause(Duration length) {
        allControls().forEach(controls -> controls.pause(length));
    }

    @Override
    public void resume() {
        allControls().forEach(Controls::resume);
    }

    @Override
    public boolean isPaused() {
        return allControls().allMatch(Controls::isPaused);
    }

    @Override
    public void relinquishLeadership() {
        targets().stream().map(ElectionSchedules::election).distinct().forEach(LeaderElection::relinquishLeadership);
    }

    @Override
    public boolean isLeader() {
        return targets().get(0).election().isLeader();
    }

    @Override
    public Map<String, Boolean> getParticipants() {
        return targets().get(0).election().getParticipants();
    }

    @Override
    public List<TaskStatus> getTasks() {
        return allControls().flatMap(controls -> controls.statuses().stream()).toList();
    }

    @Override
    public void pause(String task) {
        controlsOf(task).pause(task);
    }

    @Override
    public void resume(String task) {
        controlsOf(task).resume(task);
    }

    @Override
    public void runNow(String task) {
        controlsOf(task).runNow(task, latest -> true);
    }

    /**
     * A {@code runNow} that is safe to repeat: it does nothing once a run has begun after the one that the caller knows.
     *
     * @param lastFire when that run was due, in epoch milliseconds; 0 for none
     */
    public static void runNowAfter(ScheduleManager manager, String task, @Nullable Long lastFire) {
        if (lastFire != null && manager instanceof AbstractScheduleManager own) {
            own.controlsOf(task).runNow(task, latest -> latest == null || latest.scheduled() == lastFire);
        } else {
            manager.runNow(task);
        }
    }

    private Stream<Controls> allControls() {
        return targets().stream().map(ElectionSchedules::controls);
    }

    /** If none has the task, the first says so. */
    private Controls controlsOf(String task) {
        List<ElectionSchedules> all = targets();
        return all.stream()
                .filter(target -> !target.tasks().named(task).isEmpty())
                .findFirst()
                .orElse(all.get(0))
                .controls();
    }
}
