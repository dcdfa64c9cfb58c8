/** A web server and an S3 server for the tests of our own readers and writers. */
@NullMarked
package io.clusterboost.test.internal.http;

import org.jspecify.annotations.NullMarked;
