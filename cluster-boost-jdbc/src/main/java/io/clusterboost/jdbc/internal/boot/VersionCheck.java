package io.clusterboost.jdbc.internal.boot;

import io.clusterboost.jdbc.internal.batch.BatchInternals;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringBootVersion;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.SpringVersion;
import org.springframework.util.ClassUtils;

/**
 * Refuses a Spring that the modules on the class path cannot work with. It runs before any configuration class is read,
 * since one of those would otherwise fail first, on a missing class or method.
 */
final class VersionCheck implements ApplicationContextInitializer<ConfigurableApplicationContext> {

    @Override
    public void initialize(ConfigurableApplicationContext context) {
        ClassLoader loader = Objects.requireNonNull(context.getClassLoader());
        Versions versions = new Versions(
                SpringBootVersion.getVersion(), versionOf(SpringVersion.class, "spring-core"), batchVersion(loader));
        // Every other batch module brings one of these three.
        boolean jobs = has(loader, "jobs/Jobs");
        if (jobs || has(loader, "readers/Readers") || has(loader, "writers/Writers")) {
            versions.requireForBatchModules();
        } else {
            versions.requireForOtherModules();
        }
        if (jobs) {
            BatchInternals.requireFields(loader);
        }
    }

    /** Without loading the class, which may be what fails. */
    private static boolean has(ClassLoader loader, String type) {
        return loader.getResource("io/clusterboost/" + type + ".class") != null;
    }

    /** The readers and writers bring only Spring Batch's infrastructure, whose packages have moved in release 6. */
    private static @Nullable String batchVersion(ClassLoader loader) {
        return Stream.of("core.BatchStatus", "infrastructure.item.ItemReader", "item.ItemReader")
                .map("org.springframework.batch."::concat)
                .filter(type -> ClassUtils.isPresent(type, loader))
                .findFirst()
                .map(type -> versionOf(ClassUtils.resolveClassName(type, loader), "spring-batch-(core|infrastructure)"))
                .orElse(null);
    }

    /** In a shaded jar every package has the application's title and version, which say nothing about a library. */
    static @Nullable String versionOf(Class<?> type, String titlePattern) {
        String title = type.getPackage().getImplementationTitle();
        return title != null && title.matches(titlePattern) ? type.getPackage().getImplementationVersion() : null;
    }
}
