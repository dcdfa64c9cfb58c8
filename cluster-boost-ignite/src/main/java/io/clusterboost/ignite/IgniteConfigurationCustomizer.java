package io.clusterboost.ignite;

import org.apache.ignite.configuration.IgniteConfiguration;

/**
 * A bean that changes Ignite's configuration after ours is complete. It is called before every start of Ignite, which
 * restarts when a split heals. Adjust the discovery and communication SPIs rather than replacing them.
 */
@FunctionalInterface
public interface IgniteConfigurationCustomizer {

    void customize(IgniteConfiguration configuration);
}
