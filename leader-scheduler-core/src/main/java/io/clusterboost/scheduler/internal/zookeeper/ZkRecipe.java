package io.clusterboost.scheduler.internal.zookeeper;

/** A way to wait in a ZooKeeper queue: as an ephemeral, sequential node that holds the node's id. */
public interface ZkRecipe {

    /** Joins at the end, and wakes the election when its turn comes. */
    void join() throws Exception;

    /** May be out of date, so the contest checks it against the ensemble. */
    boolean hasTurn() throws Exception;

    /** Stops waiting. The contest removes any node that is left behind. */
    void leave() throws Exception;
}
