/** Holds one point in time of a database open, and lets go of it before it is in anybody's way. */
@NullMarked
package io.clusterboost.jdbc.internal.snapshot;

import org.jspecify.annotations.NullMarked;
