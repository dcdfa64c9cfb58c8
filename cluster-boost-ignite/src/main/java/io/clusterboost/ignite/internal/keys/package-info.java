/** Gives equal keys of a repository one and the same encoding. */
@NullMarked
package io.clusterboost.ignite.internal.keys;

import org.jspecify.annotations.NullMarked;
