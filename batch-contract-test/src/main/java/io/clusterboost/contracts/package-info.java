/** The suites that a source or a sink must pass, as JUnit classes to extend. */
@NullMarked
package io.clusterboost.contracts;

import org.jspecify.annotations.NullMarked;
