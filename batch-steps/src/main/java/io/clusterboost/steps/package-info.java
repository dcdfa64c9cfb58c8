/** The parallel step: plan, chunks, checkpoint and token. */
@NullMarked
package io.clusterboost.steps;

import org.jspecify.annotations.NullMarked;
