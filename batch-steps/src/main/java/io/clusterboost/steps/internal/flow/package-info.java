/** Takes a chunk's rows through the processor to the writer, and handles their failures. */
@NullMarked
package io.clusterboost.steps.internal.flow;

import org.jspecify.annotations.NullMarked;
