/** Converts values between types, keeping each value or refusing it. */
@NullMarked
package io.clusterboost.mapping.internal.convert;

import org.jspecify.annotations.NullMarked;
