package io.clusterboost.jdbc.internal.batch;

import io.clusterboost.jdbc.SetupException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringBootVersion;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.SpringVersion;
import org.springframework.util.ClassUtils;

/**
 * Refuses a Spring that a batch module cannot work with. It runs before any configuration class is read, since one of
 * those would otherwise fail first, on a missing class or method.
 */
public abstract class BatchStartUpCheck implements ApplicationContextInitializer<ConfigurableApplicationContext> {

    private static final Pattern MAJOR_AND_MINOR = Pattern.compile("(\\d{1,4})\\.(\\d{1,3})");

    private final String module;
    private final String enabledProperty;

    protected BatchStartUpCheck(String module, String enabledProperty) {
        this.module = module;
        this.enabledProperty = enabledProperty;
    }

    @Override
    public final void initialize(ConfigurableApplicationContext context) {
        if (context.getEnvironment().getProperty(enabledProperty, Boolean.class, true)) {
            ClassLoader loader = Objects.requireNonNull(context.getClassLoader());
            requireVersions(module, SpringBootVersion.getVersion(), SpringVersion.getVersion(), batchVersion(loader));
            BatchInternals.requireFields(loader);
        }
    }

    /** A version is null where a repackaged jar has lost its manifest. */
    static void requireVersions(String module, @Nullable String boot, @Nullable String spring, @Nullable String batch) {
        if (isBefore(boot, 4, 2) || isBefore(spring, 7, 1) || isBefore(batch, 6, 1)) {
            throw new SetupException(
                    ("%s needs Spring Boot 4.2, with Spring Framework 7.1 and Spring Batch 6.1. This application has"
                                    + " Spring Boot %s, Spring Framework %s and Spring Batch %s.")
                            .formatted(module, shown(boot), shown(spring), shown(batch)),
                    "Use Spring Boot 4.2, and import cluster-boost-bom before Spring Boot's.");
        }
    }

    private static @Nullable String batchVersion(ClassLoader loader) {
        return ClassUtils.resolveClassName("org.springframework.batch.core.BatchStatus", loader)
                .getPackage()
                .getImplementationVersion();
    }

    private static boolean isBefore(@Nullable String version, int major, int minor) {
        Matcher parts = MAJOR_AND_MINOR.matcher(shown(version));
        return parts.lookingAt()
                && Integer.parseInt(parts.group(1)) * 1000 + Integer.parseInt(parts.group(2)) < major * 1000 + minor;
    }

    private static String shown(@Nullable String version) {
        return Objects.requireNonNullElse(version, "(unknown)");
    }
}
