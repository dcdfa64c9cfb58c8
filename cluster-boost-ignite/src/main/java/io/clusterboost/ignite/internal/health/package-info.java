/** Tells Actuator and Micrometer how this node stands in the cluster. */
@NullMarked
package io.clusterboost.ignite.internal.health;

import org.jspecify.annotations.NullMarked;
