/** Tells whether a source's rows are distinct in the key of the table that they are written to. */
@NullMarked
package io.clusterboost.readers.internal.keys;

import org.jspecify.annotations.NullMarked;
