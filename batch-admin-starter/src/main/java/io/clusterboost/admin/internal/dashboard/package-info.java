/** The dashboard's page, and the endpoints that only it needs. */
@NullMarked
package io.clusterboost.admin.internal.dashboard;

import org.jspecify.annotations.NullMarked;
