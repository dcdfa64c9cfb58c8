/** What is known about a column: its type, how its values are read exactly, and which of them are equal. */
@NullMarked
package io.clusterboost.jdbc.internal.columns;

import org.jspecify.annotations.NullMarked;
