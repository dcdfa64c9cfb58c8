/** The ready event and a repository. */
@NullMarked
package io.clusterboost.example01;

import org.jspecify.annotations.NullMarked;
