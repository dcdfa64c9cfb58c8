/** The one way to every endpoint, with its access rules, limits and error replies. */
@NullMarked
package io.clusterboost.admin.internal.web;

import org.jspecify.annotations.NullMarked;
