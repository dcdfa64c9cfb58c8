/** Records which task ran on which node, and how it ended. */
@NullMarked
package io.clusterboost.audit;

import org.jspecify.annotations.NullMarked;
