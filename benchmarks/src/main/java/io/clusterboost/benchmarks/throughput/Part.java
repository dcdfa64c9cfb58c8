package io.clusterboost.benchmarks.throughput;

import java.nio.file.Path;

/** One of several equal parts of the input. The peers get theirs cut in advance, at no cost to their time. */
record Part(int number, int of, long rows) {

    String condition() {
        return "id > " + rows * number / of + " and id <= " + rows * (number + 1) / of;
    }

    Path fileIn(Path folder) {
        return folder.resolve("part-" + number + "-of-" + of + ".csv");
    }
}
