package io.clusterboost.examples.recipes;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

@Entity
class Invoice {

    @Id
    @GeneratedValue
    private @Nullable Long id;

    private long accountId;
    private LocalDate issued = LocalDate.EPOCH;
    private BigDecimal total = BigDecimal.ZERO;

    Invoice() {}

    Invoice(long accountId, LocalDate issued, BigDecimal total) {
        this.accountId = accountId;
        this.issued = issued;
        this.total = total;
    }

    BigDecimal total() {
        return total;
    }

    @Override
    public String toString() {
        return "Invoice of " + issued + " for account " + accountId + ": " + total;
    }
}
