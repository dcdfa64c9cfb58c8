/** Where PostgreSQL departs from standard SQL. */
@NullMarked
package io.clusterboost.jdbc.internal.postgres;

import org.jspecify.annotations.NullMarked;
