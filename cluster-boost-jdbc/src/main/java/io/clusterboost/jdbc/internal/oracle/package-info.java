/** Where Oracle departs from standard SQL. */
@NullMarked
package io.clusterboost.jdbc.internal.oracle;

import org.jspecify.annotations.NullMarked;
