package io.clusterboost.admin.internal.web;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.CsrfConfigurer;

/** Lets clients with no session, such as curl, through the application's filter chains, which stay as they are otherwise. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(HttpSecurity.class)
@ConditionalOnBean(name = WhenProtected.SECURITY_FILTER)
public class SecurityConfiguration {

    /** Our paths need no token, since the dispatcher refuses what another site's page sends. */
    @Bean
    Customizer<CsrfConfigurer<HttpSecurity>> batchAdminCsrfExemption(ObjectProvider<AdminRoutes> routes) {
        return csrf ->
                csrf.ignoringRequestMatchers(request -> routes.getObject().covers(request));
    }
}
