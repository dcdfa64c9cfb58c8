package io.clusterboost.benchmarks.scheduler;

/** Runs the measurement that is named. Options are system properties. */
public final class Measurements {

    private Measurements() {}

    public static void main(String[] arguments) throws Exception {
        try (Stores stores = new Stores()) {
            switch (arguments[0]) {
                case "failover" -> Failover.measure(stores, Integer.getInteger("rounds", 10));
                case "soak" -> new Soak(stores, Long.getLong("seed", 1)).run(Integer.getInteger("faults", 100));
                case "burst" ->
                    Burst.measure(stores, Integer.getInteger("rounds", 12), Integer.getInteger("threads", 10));
                case "idle" -> Idle.measure(stores);
                default -> throw new IllegalArgumentException("Name one of failover, soak, burst and idle");
            }
        }
    }
}
