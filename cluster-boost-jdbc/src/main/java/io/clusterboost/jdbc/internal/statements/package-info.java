/** Finds out what a user's statement does: what it changes, whether that can be undone, and whether it reads a clock. */
@NullMarked
package io.clusterboost.jdbc.internal.statements;

import org.jspecify.annotations.NullMarked;
