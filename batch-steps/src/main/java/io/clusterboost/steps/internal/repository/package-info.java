/** Reaches the application's jobs and its job repository, and checks both at start-up. */
@NullMarked
package io.clusterboost.steps.internal.repository;

import org.jspecify.annotations.NullMarked;
