package io.clusterboost.readers;

import java.util.List;

/**
 * How a source divided itself.
 *
 * @param settings what the source decided once and needs again, such as a file's separator and checksums
 * @param size an estimate of the whole input, in the unit of {@link Page#size}; 0 if unknown
 */
public record Plan(String settings, List<Range> ranges, long size) {}
