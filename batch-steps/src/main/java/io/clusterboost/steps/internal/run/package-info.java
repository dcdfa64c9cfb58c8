/** Plans a run, decides what a restart does with it, and removes it when it is over. */
@NullMarked
package io.clusterboost.steps.internal.run;

import org.jspecify.annotations.NullMarked;
