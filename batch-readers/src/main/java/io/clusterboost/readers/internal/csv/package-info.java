/** What is particular to CSV: finding its separator and header, and parsing its fields. */
@NullMarked
package io.clusterboost.readers.internal.csv;

import org.jspecify.annotations.NullMarked;
