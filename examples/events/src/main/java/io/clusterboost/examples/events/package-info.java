/** Enriches payments from a table and a service, and sends them to Kafka. */
@NullMarked
package io.clusterboost.examples.events;

import org.jspecify.annotations.NullMarked;
