/** Reads JPA entities by ranges of their id, and joins JPA's transactions. */
@NullMarked
package io.clusterboost.steps.internal.jpa;

import org.jspecify.annotations.NullMarked;
