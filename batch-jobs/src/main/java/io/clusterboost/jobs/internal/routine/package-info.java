/** Stores what routines have done, and launches what they have yet to do. */
@NullMarked
package io.clusterboost.jobs.internal.routine;

import org.jspecify.annotations.NullMarked;
