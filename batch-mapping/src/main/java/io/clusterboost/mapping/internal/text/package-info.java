/** Spells values as the texts that plans and checkpoints store. */
@NullMarked
package io.clusterboost.mapping.internal.text;

import org.jspecify.annotations.NullMarked;
