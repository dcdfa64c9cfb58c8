/** Giving work to other nodes and doing theirs, whatever carries the requests. */
@NullMarked
package io.clusterboost.batch.internal.work;

import org.jspecify.annotations.NullMarked;
