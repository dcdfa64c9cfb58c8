package io.clusterboost.benchmarks;

import io.clusterboost.harness.Contender;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;

/** The main class of each contender in {@code verification/benchmarks/peers}, which so needs none of our types to compile. */
public final class Peer {

    private static final String DATABASE = "--spring.datasource.";

    private Peer() {}

    @SuppressWarnings("unchecked") // Every peer's class of that name is such a function.
    public static void main(String[] arguments) throws ReflectiveOperationException {
        String[] database = Stream.of(arguments)
                .filter(each -> each.startsWith(DATABASE))
                .map(each -> each.substring(DATABASE.length()))
                .toArray(String[]::new);
        var load = (Function<Map<String, String>, Callable<?>>) Class.forName("io.clusterboost.peers.Load")
                .asSubclass(Function.class)
                .getConstructor()
                .newInstance();
        Contender.serve(options -> load.apply(options.withDefaults(database).values())::call);
    }
}
