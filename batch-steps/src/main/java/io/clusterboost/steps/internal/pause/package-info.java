/** Holds a step between its chunks while a check says so. */
@NullMarked
package io.clusterboost.steps.internal.pause;

import org.jspecify.annotations.NullMarked;
