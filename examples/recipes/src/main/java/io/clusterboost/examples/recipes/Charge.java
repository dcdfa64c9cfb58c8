package io.clusterboost.examples.recipes;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.math.BigDecimal;

@Entity
class Charge {

    @Id
    private long id;

    private BigDecimal amount = BigDecimal.ZERO;

    BigDecimal amount() {
        return amount;
    }
}
