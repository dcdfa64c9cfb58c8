/** A web server for the tests of our own readers. */
@NullMarked
package io.clusterboost.test.internal.http;

import org.jspecify.annotations.NullMarked;
