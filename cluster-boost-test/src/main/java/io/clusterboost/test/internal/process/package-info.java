/** Runs programs in temporary folders, and sees to it that neither outlives the test. */
@NullMarked
package io.clusterboost.test.internal.process;

import org.jspecify.annotations.NullMarked;
