/** Bean tasks, repositories and the audit beside raw Ignite. */
@NullMarked
package io.clusterboost.benchmarks.cluster;

import org.jspecify.annotations.NullMarked;
