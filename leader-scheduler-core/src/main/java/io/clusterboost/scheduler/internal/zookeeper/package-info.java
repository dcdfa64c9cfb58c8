/** Holds the election and the tasks' records in ZooKeeper. */
@NullMarked
package io.clusterboost.scheduler.internal.zookeeper;

import org.jspecify.annotations.NullMarked;
