package io.clusterboost.examples.migration;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.math.BigDecimal;
import java.time.LocalDate;

@Entity
class Renewal {

    @Id
    long subscriptionId;

    LocalDate due = LocalDate.EPOCH;
    BigDecimal amount = BigDecimal.ZERO;
}
