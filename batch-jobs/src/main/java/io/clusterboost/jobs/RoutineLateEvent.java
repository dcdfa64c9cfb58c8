package io.clusterboost.jobs;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/**
 * Published on one node when a date of a routine is not done by its deadline, or as soon afterwards as a node is up.
 *
 * @param jobs those that are not done
 */
public record RoutineLateEvent(String routine, LocalDate date, Instant deadline, List<String> jobs) {}
