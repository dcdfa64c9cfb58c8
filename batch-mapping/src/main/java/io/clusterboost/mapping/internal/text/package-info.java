/** Spellings that readers, writers and steps share: what plans store, and the fields of fixed-width lines. */
@NullMarked
package io.clusterboost.mapping.internal.text;

import org.jspecify.annotations.NullMarked;
