/** A command-line tool that loads a file or copies a table with all the nodes that share the database. */
@NullMarked
package io.clusterboost.examples.load;

import org.jspecify.annotations.NullMarked;
