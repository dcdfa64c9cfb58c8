/** Which node may write the records of a job instance. */
@NullMarked
package io.clusterboost.batch.internal.ownership;

import org.jspecify.annotations.NullMarked;
