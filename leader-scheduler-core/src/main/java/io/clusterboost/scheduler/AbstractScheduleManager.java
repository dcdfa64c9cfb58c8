package io.clusterboost.scheduler;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Passes the controls on to the schedules of an election. */
public abstract class AbstractScheduleManager implements ScheduleManager {

    AbstractScheduleManager() {}

    /** Never empty. Questions about leadership go to the first. */
    abstract List<ClusterSchedules> targets();

    @Override
    public void pause() {
        targets().forEach(ClusterSchedules::pause);
    }

    @Override
    public void pause(Duration length) {
        targets().forEach(target -> target.pause(length));
    }

    @Override
    public void resume() {
        targets().forEach(ClusterSchedules::resume);
    }

    @Override
    public boolean isPaused() {
        return targets().stream().allMatch(ClusterSchedules::isPaused);
    }

    @Override
    public void relinquishLeadership() {
        targets().stream().map(ClusterSchedules::election).distinct().forEach(LeaderElection::relinquishLeadership);
    }

    @Override
    public boolean isLeader() {
        return targets().get(0).isLeader();
    }

    @Override
    public Map<String, Boolean> getParticipants() {
        return targets().get(0).getParticipants();
    }

    @Override
    public List<TaskStatus> getTasks() {
        return targets().stream().flatMap(target -> target.getTasks().stream()).toList();
    }

    @Override
    public void pause(String task) {
        ownerOf(task).pause(task);
    }

    @Override
    public void resume(String task) {
        ownerOf(task).resume(task);
    }

    @Override
    public void runNow(String task) {
        ownerOf(task).runNow(task);
    }

    /** If none has the task, the first says so. */
    private ClusterSchedules ownerOf(String task) {
        List<ClusterSchedules> all = targets();
        return all.stream()
                .filter(target -> !target.tasks().named(task).isEmpty())
                .findFirst()
                .orElse(all.get(0));
    }
}
