/** Test kit: throwaway databases, node processes and faults. */
@NullMarked
package io.clusterboost.test;

import org.jspecify.annotations.NullMarked;
