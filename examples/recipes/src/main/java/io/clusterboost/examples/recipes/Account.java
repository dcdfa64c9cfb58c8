package io.clusterboost.examples.recipes;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

@Entity
class Account {

    @Id
    private long id;

    private BigDecimal fee = BigDecimal.ZERO;
    private BigDecimal balance = BigDecimal.ZERO;

    @Version
    private int version;

    @OneToMany
    @JoinColumn(name = "account_id")
    private List<Charge> charges = new ArrayList<>();

    Invoice bill(LocalDate day) {
        BigDecimal total = charges.stream().map(Charge::amount).reduce(fee, BigDecimal::add);
        balance = balance.add(total);
        return new Invoice(id, day, total);
    }
}
