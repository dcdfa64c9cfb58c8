/** Takes the values out of a chunk's items, and gives them the types of their columns. */
@NullMarked
package io.clusterboost.writers.internal.values;

import org.jspecify.annotations.NullMarked;
