/** Where a file's bytes live: on a disk, behind a web address, or wherever a module adds. */
@NullMarked
package io.clusterboost.mapping.internal.storage;

import org.jspecify.annotations.NullMarked;
