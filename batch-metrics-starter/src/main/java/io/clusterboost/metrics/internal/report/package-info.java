/** Sums up the steps of an execution, and writes the report as text and as JSON. */
@NullMarked
package io.clusterboost.metrics.internal.report;

import org.jspecify.annotations.NullMarked;
