/** Reads job parameters from text, and hides those that are secrets. */
@NullMarked
package io.clusterboost.jobs.internal.parameters;

import org.jspecify.annotations.NullMarked;
