/** Installs, starts and administers each kind of database server. */
@NullMarked
package io.clusterboost.test.internal.server;

import org.jspecify.annotations.NullMarked;
