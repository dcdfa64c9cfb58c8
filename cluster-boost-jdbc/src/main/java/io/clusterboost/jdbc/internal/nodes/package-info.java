/** The nodes of an application and their leases, in the table {@code cb_node}. */
@NullMarked
package io.clusterboost.jdbc.internal.nodes;

import org.jspecify.annotations.NullMarked;
