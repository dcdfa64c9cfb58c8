package io.clusterboost.admin;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * Settings of the REST API and the dashboard.
 *
 * @param enabled Whether to serve the API and the dashboard, and keep secret parameters out of the log.
 * @param basePath Path of the REST API, below the context path.
 * @param dashboardPath Path of the dashboard, below the context path.
 * @param openOnLoopback Whether, without Spring Security, any client on this machine may read and operate.
 * @param readerRole Role that may read.
 * @param operatorRole Role that may also start, stop, restart, abandon and schedule.
 * @param secretNames Further words that mark a parameter as a secret when its name contains one.
 * @param plainNames Names of parameters that are no secrets, although they are named like one.
 * @param includeStackTrace Whether an error reply carries the stack trace.
 * @param maxBodySize Largest request body.
 * @param maxListSize Most entries in one reply, up to 1000.
 * @param createIndexes Whether to add the indexes that lists need to Spring Batch's tables.
 */
@ConfigurationProperties("batch.admin")
public record AdminProperties(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("/api") String basePath,
        @DefaultValue("/batch") String dashboardPath,
        @DefaultValue("false") boolean openOnLoopback,
        @DefaultValue("BATCH_READER") String readerRole,
        @DefaultValue("BATCH_OPERATOR") String operatorRole,
        @DefaultValue List<String> secretNames,
        @DefaultValue List<String> plainNames,
        @DefaultValue("false") boolean includeStackTrace,
        @DefaultValue("256KB") DataSize maxBodySize,
        @DefaultValue("1000") int maxListSize,

        @DefaultValue("true") boolean createIndexes) {

    /** Both paths come to begin with a slash and end without one. */
    public AdminProperties {
        basePath = path("base-path", basePath);
        dashboardPath = path("dashboard-path", dashboardPath);
        Assert.isTrue(maxListSize >= 1 && maxListSize <= 1000, "batch.admin.max-list-size must be from 1 to 1000");
    }

    private static String path(String property, String given) {
        String path = ("/" + given + "/").replaceAll("/+", "/");
        Assert.isTrue(
                path.matches("(/[\\w~-][\\w.~-]*)+/"),
                () -> "batch.admin.%s must be a plain path such as /jobs-admin, and is '%s'"
                        .formatted(property, given));
        return path.substring(0, path.length() - 1);
    }
}
