/** Lets readers and writers take {@code s3://bucket/key} wherever they take a path. */
@NullMarked
package io.clusterboost.s3;

import org.jspecify.annotations.NullMarked;
