/** Launches, stops and follows the jobs of an application, on one node or in a cluster. */
@NullMarked
package io.clusterboost.jobs;

import org.jspecify.annotations.NullMarked;
