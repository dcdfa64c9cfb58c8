/** The endpoints that list, launch and stop jobs, and the queries behind them. */
@NullMarked
package io.clusterboost.admin.internal.api;

import org.jspecify.annotations.NullMarked;
