/** A chain with audit. */
@NullMarked
package io.clusterboost.example04;

import org.jspecify.annotations.NullMarked;
