/** Sees one step execution through, on the node that runs its job. */
@NullMarked
package io.clusterboost.steps.internal.manager;

import org.jspecify.annotations.NullMarked;
