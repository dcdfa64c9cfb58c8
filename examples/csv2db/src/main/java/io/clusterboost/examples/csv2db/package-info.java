/** JBeret's sample application on Cluster Boost: one job that loads films, operated over REST and from the dashboard. */
@NullMarked
package io.clusterboost.examples.csv2db;

import org.jspecify.annotations.NullMarked;
