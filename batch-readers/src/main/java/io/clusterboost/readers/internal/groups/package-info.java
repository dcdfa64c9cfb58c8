/** Makes one item of the rows of a file that share some columns. */
@NullMarked
package io.clusterboost.readers.internal.groups;

import org.jspecify.annotations.NullMarked;
