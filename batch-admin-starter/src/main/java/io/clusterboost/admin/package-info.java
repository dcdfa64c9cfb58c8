/** Launches, lists and operates Spring Batch jobs over HTTP, for callers who are allowed to. */
@NullMarked
package io.clusterboost.admin;

import org.jspecify.annotations.NullMarked;
