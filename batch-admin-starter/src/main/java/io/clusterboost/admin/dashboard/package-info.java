/** The dashboard's page, the endpoints that it needs beyond those for jobs and schedules, and the OpenAPI description. */
@NullMarked
package io.clusterboost.admin.dashboard;

import org.jspecify.annotations.NullMarked;
