package io.clusterboost.scheduler.internal.stored;

import io.clusterboost.scheduler.Fire;
import io.clusterboost.scheduler.Outcome;

/**
 * A task whose definition is kept where every node can read it, and that may come and go at run time. A run that is cut
 * short is taken up again for the same instant, however late and however often, so it must be safe to repeat.
 */
public interface StoredTask {

    /** The same on every node. A name is never used for another task. */
    String name();

    Recurrence recurrence();

    /** With false, the task can be controlled from this node, and a leader makes way for a node that can run it. */
    boolean canRunHere();

    /** Runs one fire, on a thread of its own. Return {@link Outcome#CUT_SHORT} to leave the rest to the next leader. */
    Outcome run(Fire fire) throws InterruptedException;

    /** Says that no fire is left and none is running. It is called until the task has left the catalog. */
    void retire();
}
