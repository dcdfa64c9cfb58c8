/** Spells items as the lines of a file. */
@NullMarked
package io.clusterboost.writers.internal.export;

import org.jspecify.annotations.NullMarked;
