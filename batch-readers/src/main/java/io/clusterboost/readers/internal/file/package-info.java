/** Plans, splits and reads files of any format that has records on lines. */
@NullMarked
package io.clusterboost.readers.internal.file;

import org.jspecify.annotations.NullMarked;
