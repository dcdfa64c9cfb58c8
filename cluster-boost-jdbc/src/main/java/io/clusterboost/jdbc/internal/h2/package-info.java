/** Where H2 departs from standard SQL. */
@NullMarked
package io.clusterboost.jdbc.internal.h2;

import org.jspecify.annotations.NullMarked;
