/** Turns a file's bytes into blocks of whole lines, each with a checksum. */
@NullMarked
package io.clusterboost.readers.internal.blocks;

import org.jspecify.annotations.NullMarked;
