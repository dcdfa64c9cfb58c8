/** Creates and upgrades the tables of Cluster Boost's own. */
@NullMarked
package io.clusterboost.jdbc.internal.schema;

import org.jspecify.annotations.NullMarked;
