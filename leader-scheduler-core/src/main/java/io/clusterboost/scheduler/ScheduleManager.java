package io.clusterboost.scheduler;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Controls the cluster's schedules from any node. A pause is kept in the election's store, so it survives failovers and
 * restarts. It stops no running task, leaves per-node tasks alone, and what falls due during it is not caught up.
 * Methods that need the store throw a {@code DataAccessException} while it is out of reach.
 *
 * <p>A task is addressed by its name in {@link #getTasks()}, or by that name without its schedule in brackets. An
 * unknown name is an {@link IllegalArgumentException}.
 */
public interface ScheduleManager {

    /** Pauses until {@link #resume()}. No scheduled fire is claimed after this returns. */
    void pause();

    /** Pauses for that long, in place of any earlier pause. */
    void pause(Duration length);

    /** Ends the cluster's pause. Tasks that were paused one by one stay so. */
    void resume();

    boolean isPaused();

    /** See {@link LeaderElection#relinquishLeadership()}. */
    void relinquishLeadership();

    boolean isLeader();

    /** Every live node by name, with true for the leader. */
    Map<String, Boolean> getParticipants();

    /** The tasks that this node has, by name. */
    List<TaskStatus> getTasks();

    void pause(String task);

    void resume(String task);

    /** Has the leader run the task once more, paused or not, as soon as it is not running. The schedule stays as it is. */
    void runNow(String task);
}
