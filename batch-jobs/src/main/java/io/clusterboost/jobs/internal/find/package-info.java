/** Finds this node's jobs, and the stored executions of all nodes. */
@NullMarked
package io.clusterboost.jobs.internal.find;

import org.jspecify.annotations.NullMarked;
