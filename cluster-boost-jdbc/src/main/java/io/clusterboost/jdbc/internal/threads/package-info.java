/** The threads that work in the background. */
@NullMarked
package io.clusterboost.jdbc.internal.threads;

import org.jspecify.annotations.NullMarked;
