/** Makes a parallel run give the result of a sequential one. */
@NullMarked
package io.clusterboost.steps.internal.order;

import org.jspecify.annotations.NullMarked;
