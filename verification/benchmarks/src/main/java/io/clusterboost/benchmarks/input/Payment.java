package io.clusterboost.benchmarks.input;

import java.math.BigDecimal;
import java.time.LocalDateTime;

/** The row of most benchmarks. */
public record Payment(long id, String name, BigDecimal amount, String status, LocalDateTime createdDate) {

    public static final BigDecimal FEE = new BigDecimal("0.35");
    public static final int FAULTY_EVERY = 1000;

    /** The processor, the same for every library. */
    public Payment withFee() {
        return new Payment(id, name, amount.add(FEE), status, createdDate);
    }

    /** Gives one row in a thousand this key, which is a fault that only the database can see. */
    public Payment withFeeAndFaults(long takenId) {
        return id % FAULTY_EVERY == 0 ? new Payment(takenId, name, amount, status, createdDate) : withFee();
    }

    /** Cheap, so that checking what a reader gave hardly adds to its time. */
    public long digest() {
        return id * (name.hashCode() + 31L * status.hashCode()) + amount.hashCode() + createdDate.hashCode();
    }
}
