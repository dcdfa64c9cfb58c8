package io.clusterboost.jdbc.internal.boot;

import java.util.Map;

/** What a health indicator says, in no type of Spring Boot's, since release 4 has moved those. */
public record HealthReport(boolean up, Map<String, Object> details) {}
