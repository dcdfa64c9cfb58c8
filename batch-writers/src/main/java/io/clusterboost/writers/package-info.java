/** Writers that take the database's fastest route. */
@NullMarked
package io.clusterboost.writers;

import org.jspecify.annotations.NullMarked;
