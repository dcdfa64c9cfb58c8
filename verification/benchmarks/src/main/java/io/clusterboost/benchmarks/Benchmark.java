package io.clusterboost.benchmarks;

/** One command. It prints its figures, and throws if any result is wrong. */
@FunctionalInterface
public interface Benchmark {

    void run(Options options) throws Exception;
}
