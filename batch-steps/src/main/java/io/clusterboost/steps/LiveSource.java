package io.clusterboost.steps;

/** A source whose items belong to the transaction that read them, so each chunk reads its own after it has begun. */
interface LiveSource {

    /** Whether someone else changed an item after it was read, so that reading it again may help. */
    boolean isConflict(Throwable failure);
}
