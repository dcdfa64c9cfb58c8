package io.clusterboost.metrics.internal.progress;

import java.util.List;

/** Shows the progress of one job. Called several times a second, and with no steps at its end. */
public interface ProgressDisplay {

    void show(List<Progress> running, long nanos);
}
