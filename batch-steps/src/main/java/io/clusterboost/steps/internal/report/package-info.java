/** Copies a run's progress into Spring Batch's step execution. */
@NullMarked
package io.clusterboost.steps.internal.report;

import org.jspecify.annotations.NullMarked;
