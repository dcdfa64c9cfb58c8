package io.clusterboost.jdbc.internal.dialect;

import java.util.List;
import java.util.ServiceLoader;

/** The dialects that {@code META-INF/services} lists, so that nothing outside a database's package names it. */
final class KnownDialects {

    static final List<Dialect> ALL = ServiceLoader.load(Dialect.class, Dialect.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();

    private KnownDialects() {}
}
