/** Ends executions: on request, at their timeout, and when the node shuts down. */
@NullMarked
package io.clusterboost.jobs.internal.stop;

import org.jspecify.annotations.NullMarked;
