/** Forms a cluster of the application's instances. */
@NullMarked
package io.clusterboost.ignite;

import org.jspecify.annotations.NullMarked;
