/** Connections and their sessions: whose they are, their time zone, and what to do when they wait or break. */
@NullMarked
package io.clusterboost.jdbc.internal.connections;

import org.jspecify.annotations.NullMarked;
