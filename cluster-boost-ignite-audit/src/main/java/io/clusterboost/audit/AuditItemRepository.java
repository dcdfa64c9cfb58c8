package io.clusterboost.audit;

import io.clusterboost.ignite.CommonRepository;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import javax.cache.expiry.ModifiedExpiryPolicy;
import org.apache.ignite.cache.PartitionLossPolicy;
import org.apache.ignite.configuration.CacheConfiguration;

/** The audit's records by their own id. */
public class AuditItemRepository extends CommonRepository<String, AuditItem> {

    private final Duration retention;

    AuditItemRepository(Duration retention) {
        this.retention = retention;
    }

    /** After a loss the audit goes on with what is left: refusing new records would only lose more. */
    @Override
    protected CacheConfiguration<String, AuditItem> createCacheConfiguration() {
        return super.createCacheConfiguration()
                .setPartitionLossPolicy(PartitionLossPolicy.IGNORE)
                .setExpiryPolicyFactory(ModifiedExpiryPolicy.factoryOf(
                        new javax.cache.expiry.Duration(TimeUnit.MILLISECONDS, retention.toMillis())));
    }

    CacheConfiguration<String, AuditItem> configuration() {
        return createCacheConfiguration();
    }
}
