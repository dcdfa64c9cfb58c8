/** Creates an execution once, and runs it on a thread of its own. */
@NullMarked
package io.clusterboost.jobs.internal.launch;

import org.jspecify.annotations.NullMarked;
