package io.clusterboost.examples.migration;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.math.BigDecimal;

@Entity
class Subscription {

    @Id
    long id;

    String currency = "";
    BigDecimal price = BigDecimal.ZERO;
}
