package io.clusterboost.failover.app;

import java.math.BigDecimal;

/** A row of the source, and of every target. */
public record Row(long id, String label, BigDecimal amount) {}
