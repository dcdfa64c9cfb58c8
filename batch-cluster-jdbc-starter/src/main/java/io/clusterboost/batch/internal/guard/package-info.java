/** The advice that holds the application's job repository and operator to a job's ownership. */
@NullMarked
package io.clusterboost.batch.internal.guard;

import org.jspecify.annotations.NullMarked;
