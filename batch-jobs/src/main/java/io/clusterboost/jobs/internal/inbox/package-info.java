/** Takes the files that come to an inbox, launches a job once for each content, and puts the files away. */
@NullMarked
package io.clusterboost.jobs.internal.inbox;

import org.jspecify.annotations.NullMarked;
