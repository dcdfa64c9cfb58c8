/** What every database is asked, in standard SQL, and the means to ask it. */
@NullMarked
package io.clusterboost.jdbc.internal.dialect;

import org.jspecify.annotations.NullMarked;
