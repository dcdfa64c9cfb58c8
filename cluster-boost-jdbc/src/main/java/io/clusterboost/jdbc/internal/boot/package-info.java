/** Fits the modules to the Spring Boot that the application has, and explains a start that fails. */
@NullMarked
package io.clusterboost.jdbc.internal.boot;

import org.jspecify.annotations.NullMarked;
