/** Lists the nodes of the application, with their load. */
@NullMarked
package io.clusterboost.admin.internal.nodes;

import org.jspecify.annotations.NullMarked;
