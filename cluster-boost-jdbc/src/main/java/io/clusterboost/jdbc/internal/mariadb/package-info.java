/** Where MariaDB and MySQL depart from standard SQL. */
@NullMarked
package io.clusterboost.jdbc.internal.mariadb;

import org.jspecify.annotations.NullMarked;
