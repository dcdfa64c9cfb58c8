/** The formats that have one record on each line: JSON Lines and fixed width. */
@NullMarked
package io.clusterboost.readers.internal.lines;

import org.jspecify.annotations.NullMarked;
