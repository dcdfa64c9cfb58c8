/** Decides which nodes may connect, and gives them the keys for it. */
@NullMarked
package io.clusterboost.ignite.internal.trust;

import org.jspecify.annotations.NullMarked;
