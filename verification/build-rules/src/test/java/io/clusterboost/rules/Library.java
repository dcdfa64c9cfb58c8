package io.clusterboost.rules;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The architecture: each module that users depend on, the package that it owns, and the modules that it may use.
 *
 * @param mayUse the modules that it may bring with it
 */
record Library(String name, String ownPackage, String moduleName, Set<String> mayUse) {

    private static final String JDBC = "cluster-boost-jdbc";
    private static final String IGNITE = "cluster-boost-ignite";
    private static final String MAPPING = "batch-mapping";

    static final List<Library> ALL = List.of(
            of("cluster-boost-test", "test"),
            of(JDBC, "jdbc"),
            of(MAPPING, "mapping"),
            of("batch-jobs", "jobs", MAPPING, JDBC),
            of("batch-metrics-starter", "metrics", "batch-jobs"),
            of("batch-readers", "readers", MAPPING, JDBC),
            of("batch-writers", "writers", MAPPING, JDBC),
            of("batch-s3", "s3", MAPPING),
            of("batch-steps", "steps", "batch-jobs", "batch-readers", "batch-writers"),
            of("batch-contract-test", "contracts", "batch-steps", "cluster-boost-test"),
            of("batch-cluster-jdbc-starter", "batch", "batch-steps"),
            // Its tasks keep the names by which release 0.1.0 calls them, so it shares that package.
            new Library(
                    "batch-cluster-starter",
                    "io.clusterboost.batch",
                    "io.clusterboost.batch.ignite",
                    Set.of("batch-cluster-jdbc-starter", IGNITE)),
            of(
                    "batch-admin-starter",
                    "admin",
                    "leader-scheduler-core",
                    "batch-cluster-starter",
                    "batch-metrics-starter",
                    "cluster-boost-ignite-audit"),
            of(IGNITE, "ignite", JDBC),
            of("cluster-boost-ignite-audit", "audit", IGNITE),
            of("leader-scheduler-core", "scheduler", JDBC),
            of("leader-scheduler", "leader", "leader-scheduler-core"));

    private static Library of(String name, String ownPackage, String... mayUse) {
        return new Library(name, "io.clusterboost." + ownPackage, "io.clusterboost." + ownPackage, Set.of(mayUse));
    }

    /** Examples, benchmarks and test suites are not libraries, and may use any. */
    static Optional<Library> named(String name) {
        return ALL.stream().filter(library -> library.name().equals(name)).findFirst();
    }

    static List<MavenModule> modules() {
        return Repository.modules().stream()
                .filter(module -> named(module.name()).isPresent())
                .toList();
    }

    static Library of(MavenModule module) {
        return named(module.name()).orElseThrow();
    }

    /** This library and all that its arrows lead to. */
    Stream<Library> reach() {
        return Stream.concat(
                Stream.of(this),
                mayUse.stream().flatMap(used -> named(used).orElseThrow().reach()));
    }

    boolean owns(String packageName) {
        return (packageName + ".").startsWith(ownPackage + ".");
    }
}
