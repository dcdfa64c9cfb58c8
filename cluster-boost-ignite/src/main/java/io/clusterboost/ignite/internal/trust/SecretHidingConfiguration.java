package io.clusterboost.ignite.internal.trust;

import org.springframework.boot.actuate.endpoint.SanitizingFunction;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Keeps the secret out of Actuator's {@code env} and {@code configprops}, also where they are told to show values. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(SanitizingFunction.class)
public final class SecretHidingConfiguration {

    /** By value too, as the secret may come from a variable of any name, or stand within the command line. */
    @Bean
    SanitizingFunction clusterSecretSanitizer(ClusterSecret secret) {
        return data -> {
            String text = String.valueOf(data.getValue());
            boolean byName = data.getLowerCaseKey().matches("cluster[._](previous[-_]?)?secret");
            return byName || !secret.hideIn(text).equals(text) ? data.withSanitizedValue() : data;
        };
    }
}
