/** A chain of bean tasks. */
@NullMarked
package io.clusterboost.example03;

import org.jspecify.annotations.NullMarked;
