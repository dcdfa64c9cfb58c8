/** What all sources share: the type of their items, their pages and their terms. */
@NullMarked
package io.clusterboost.readers.internal.page;

import org.jspecify.annotations.NullMarked;
