/** What a cluster implements to run a step's workers on other nodes. Applications do not use this package. */
@NullMarked
package io.clusterboost.steps.spi;

import org.jspecify.annotations.NullMarked;
