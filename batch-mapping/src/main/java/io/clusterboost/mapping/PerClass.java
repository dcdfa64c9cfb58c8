package io.clusterboost.mapping;

import java.util.function.Function;

/**
 * Keeps what was worked out about a class for as long as the class lives. The JVM compiles each method handle by itself,
 * so a job that got new ones would read and write its first rows in the interpreter, however warm the process is.
 */
final class PerClass<V> extends ClassValue<V> {

    private final Function<Class<?>, V> work;

    PerClass(Function<Class<?>, V> work) {
        this.work = work;
    }

    @Override
    protected V computeValue(Class<?> type) {
        return work.apply(type);
    }
}
