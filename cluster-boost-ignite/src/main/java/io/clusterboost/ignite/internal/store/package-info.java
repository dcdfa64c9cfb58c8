/** Keeps the repositories' entries in Ignite while nodes come and go. */
@NullMarked
package io.clusterboost.ignite.internal.store;

import org.jspecify.annotations.NullMarked;
