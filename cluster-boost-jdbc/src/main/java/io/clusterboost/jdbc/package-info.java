/** The error that any module raises for a mistake in set-up. The rest of this module serves the other modules. */
@NullMarked
package io.clusterboost.jdbc;

import org.jspecify.annotations.NullMarked;
