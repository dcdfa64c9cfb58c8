/** Turns values and exceptions into bytes that another release of the application can read. */
@NullMarked
package io.clusterboost.ignite.internal.serialization;

import org.jspecify.annotations.NullMarked;
