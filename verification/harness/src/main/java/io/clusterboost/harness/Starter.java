package io.clusterboost.harness;

import io.clusterboost.test.Application;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The starter that a node is built with. */
public enum Starter {
    /** {@code batch-cluster-starter}. */
    IGNITE,
    /** {@code batch-cluster-jdbc-starter}. */
    JDBC;

    /** Those that the option {@code starter} names, or both. */
    public static List<Starter> chosen(Options options) {
        return options.choices("starter", List.of(values()));
    }

    /** Leaves out the jars, or the modules of this build, whose names begin in one of these ways. */
    public static Predicate<Path> without(String... names) {
        Pattern unwanted = Pattern.compile(".*/(" + String.join("|", names) + ")[^/]*(\\.jar|/target/classes)");
        return entry -> !unwanted.matcher(entry.toString()).matches();
    }

    /** What a node with this starter keeps of a class path that has both. */
    public Predicate<Path> classPath() {
        return this == IGNITE
                ? entry -> true
                : without("batch-cluster-starter", "cluster-boost-ignite", "ignite-", "fory-");
    }

    public Application application(Class<?> mainClass) {
        return Application.of(mainClass, classPath());
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
