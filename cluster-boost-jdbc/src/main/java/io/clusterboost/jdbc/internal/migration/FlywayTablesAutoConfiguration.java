package io.clusterboost.jdbc.internal.migration;

import io.clusterboost.jdbc.FlywayTables;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.flywaydb.core.api.callback.Callback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.util.ReflectionUtils;

/** Flyway finds no Java callback in a location, so Spring Boot hands it one that looks for the location. */
@AutoConfiguration
@ConditionalOnClass(Callback.class)
public final class FlywayTablesAutoConfiguration {

    private static final String LOCATION = "db/clusterboost";

    FlywayTablesAutoConfiguration() {}

    /** A proxy, since Spring cannot inspect the class under Spring Boot 3.5: its bridge methods name a later Flyway's type. */
    @Bean
    Callback clusterBoostFlywayTables() {
        Callback tables = new IfLocated();
        MethodInterceptor forward = call -> ReflectionUtils.invokeMethod(call.getMethod(), tables, call.getArguments());
        return ProxyFactory.getProxy(Callback.class, forward);
    }

    private static final class IfLocated extends FlywayTables {

        /** Not in {@code supports}, to which Flyway 11 gives no context. */
        @Override
        public void handle(Event event, Context context) {
            if (Stream.of(context.getConfiguration().getLocations())
                    .anyMatch(location -> LOCATION.equals(location.getRootPath()))) {
                super.handle(event, context);
            }
        }
    }
}
