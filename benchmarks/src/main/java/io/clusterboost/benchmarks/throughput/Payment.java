package io.clusterboost.benchmarks.throughput;

import java.math.BigDecimal;
import java.time.LocalDateTime;

record Payment(long id, String name, BigDecimal amount, String status, LocalDateTime createdDate) {

    static final BigDecimal FEE = new BigDecimal("0.35");
    static final int FAULTY_EVERY = 1000;

    /** The processor, the same for every library. */
    Payment withFee() {
        return new Payment(id, name, amount.add(FEE), status, createdDate);
    }

    /** Gives one row in a thousand the key of the row before it, which is a fault that only the database can see. */
    Payment withFeeAndFaults() {
        return id % FAULTY_EVERY == 0 ? new Payment(id - 1, name, amount, status, createdDate) : withFee();
    }
}
