/** Sends a call to its nodes, runs it there, and gathers the answers. */
@NullMarked
package io.clusterboost.ignite.internal.tasks;

import org.jspecify.annotations.NullMarked;
