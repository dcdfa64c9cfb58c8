/** Decides, without I/O, which job of a routine runs for which date. */
@NullMarked
package io.clusterboost.jobs.internal.due;

import org.jspecify.annotations.NullMarked;
