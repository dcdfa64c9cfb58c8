/** Keeps what the application's scheduled tasks have thrown, for any node to show. */
@NullMarked
package io.clusterboost.admin.internal.tasks;

import org.jspecify.annotations.NullMarked;
