package io.clusterboost.leader;

/**
 * Its presence on the class path makes {@code leader.mode} default to {@code all}. It stands apart from the core so that
 * a library can use the election and the claims without changing where its host's schedules run.
 */
public final class LeaderSchedulerStarter {

    private LeaderSchedulerStarter() {}
}
