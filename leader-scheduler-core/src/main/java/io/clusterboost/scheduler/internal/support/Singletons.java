package io.clusterboost.scheduler.internal.support;

import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;

/** Finds the beans that exist already, since a look must not create a lazy one. */
public final class Singletons {

    private Singletons() {}

    /** A factory bean is found itself, and its product is not. */
    public static <T> Stream<T> of(ApplicationContext context, Class<T> type) {
        return context instanceof ConfigurableApplicationContext owner && owner.isActive()
                ? Stream.of(owner.getBeanFactory().getSingletonNames())
                        .map(owner.getBeanFactory()::getSingleton)
                        .filter(type::isInstance)
                        .map(type::cast)
                : Stream.empty();
    }

    /** The context, its parent, and so on. */
    public static Stream<ApplicationContext> lineage(ApplicationContext context) {
        return Stream.iterate(context, Objects::nonNull, ApplicationContext::getParent);
    }
}
