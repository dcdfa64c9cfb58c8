/** The command line, which alone knows every benchmark. */
@NullMarked
package io.clusterboost.benchmarks.cli;

import org.jspecify.annotations.NullMarked;
