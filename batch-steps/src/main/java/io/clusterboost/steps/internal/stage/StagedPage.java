package io.clusterboost.steps.internal.stage;

import io.clusterboost.readers.Page;

/** A page whose rows have passed some stages already, and outlast the chunks that they are given to. */
public interface StagedPage<T> extends Page<T> {

    Row rowAt(int index);

    /** Lets a repeat of the chunk go on from here. */
    void keep(int index, Row further);
}
