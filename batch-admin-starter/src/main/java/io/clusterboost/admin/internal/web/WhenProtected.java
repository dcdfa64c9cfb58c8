package io.clusterboost.admin.internal.web;

import org.springframework.boot.autoconfigure.condition.AnyNestedCondition;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;

/** Something decides who is served. */
public final class WhenProtected extends AnyNestedCondition {

    static final String SECURITY_FILTER = "springSecurityFilterChain";

    WhenProtected() {
        super(ConfigurationPhase.REGISTER_BEAN);
    }

    @ConditionalOnBean(name = SECURITY_FILTER)
    static final class BySecurity {}

    @ConditionalOnBooleanProperty("batch.admin.open-on-loopback")
    static final class ByLoopback {}
}
