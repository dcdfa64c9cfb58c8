/** A bucket's objects as files to read, to export and to move. */
@NullMarked
package io.clusterboost.s3.internal.bucket;

import org.jspecify.annotations.NullMarked;
