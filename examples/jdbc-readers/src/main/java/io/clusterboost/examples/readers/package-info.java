/** The three JDBC readers, each in a stock chunk step, with the job report. */
@NullMarked
package io.clusterboost.examples.readers;

import org.jspecify.annotations.NullMarked;
