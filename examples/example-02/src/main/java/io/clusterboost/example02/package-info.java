/** A bean task. */
@NullMarked
package io.clusterboost.example02;

import org.jspecify.annotations.NullMarked;
