/** Not API: the two messages that Ignite sends by class name, which therefore keep the names that 0.1.0 nodes know. */
@NullMarked
package io.clusterboost.steps.spi;

import org.jspecify.annotations.NullMarked;
