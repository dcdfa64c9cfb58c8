/** JDBC and CSV readers that resume and split. */
@NullMarked
package io.clusterboost.readers;

import org.jspecify.annotations.NullMarked;
