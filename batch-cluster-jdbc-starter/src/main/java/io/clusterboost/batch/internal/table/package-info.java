/** The transport that needs only a database: requests and answers are rows in {@code cb_work}. */
@NullMarked
package io.clusterboost.batch.internal.table;

import org.jspecify.annotations.NullMarked;
