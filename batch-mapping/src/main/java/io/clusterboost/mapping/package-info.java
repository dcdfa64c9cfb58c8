/** What readers and writers share with applications: columns, the terms of a run, and the exceptions for bad data. */
@NullMarked
package io.clusterboost.mapping;

import org.jspecify.annotations.NullMarked;
