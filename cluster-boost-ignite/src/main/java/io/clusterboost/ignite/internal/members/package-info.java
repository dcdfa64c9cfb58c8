/** Knows which nodes are in the cluster, and which others the database shows. */
@NullMarked
package io.clusterboost.ignite.internal.members;

import org.jspecify.annotations.NullMarked;
