package io.clusterboost.audit.internal.records;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * How much the audit keeps.
 *
 * @param enabled Whether tasks are audited.
 * @param retention How long a record is kept.
 * @param maxRecords Number of records that the cluster keeps at most; the oldest go first. A failure counts as 20, for
 *     its stack trace.
 */
@ConfigurationProperties("cluster.audit")
public record AuditProperties(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("7d") Duration retention,
        @DefaultValue("100000") int maxRecords) {

    public AuditProperties {
        Assert.isTrue(retention.toMillis() > 0, "cluster.audit.retention must be positive");
        Assert.isTrue(maxRecords >= 100, "cluster.audit.max-records must be at least 100");
    }
}
