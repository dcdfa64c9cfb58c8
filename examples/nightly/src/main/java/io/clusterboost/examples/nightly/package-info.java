/** A bank's night: fees and exchange rates side by side, and then the statements. */
@NullMarked
package io.clusterboost.examples.nightly;

import org.jspecify.annotations.NullMarked;
