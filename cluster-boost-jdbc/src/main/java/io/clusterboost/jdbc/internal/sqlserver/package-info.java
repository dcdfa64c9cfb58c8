/** Where SQL Server departs from standard SQL. */
@NullMarked
package io.clusterboost.jdbc.internal.sqlserver;

import org.jspecify.annotations.NullMarked;
