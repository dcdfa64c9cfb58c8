/** Lets Flyway and Liquibase bring the tables of all modules. */
@NullMarked
package io.clusterboost.jdbc.internal.migration;

import org.jspecify.annotations.NullMarked;
