/** Not for applications: what nodes exchange by class name, also with those of release 0.1.0. */
@NullMarked
package io.clusterboost.admin.dashboard;

import org.jspecify.annotations.NullMarked;
