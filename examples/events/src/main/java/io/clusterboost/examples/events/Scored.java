package io.clusterboost.examples.events;

import java.math.BigDecimal;

/** A payment with what a table and a service know about it. */
record Scored(long id, long account, BigDecimal amount, String country, int risk) {}
