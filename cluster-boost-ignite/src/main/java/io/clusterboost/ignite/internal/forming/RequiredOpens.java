package io.clusterboost.ignite.internal.forming;

import io.clusterboost.jdbc.SetupException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The JDK packages that Ignite and Fory reach into. Without them they fail late and obscurely. */
public final class RequiredOpens {

    static final List<String> PACKAGES = List.of("java.io", "java.lang", "java.lang.invoke", "java.nio", "java.util");

    private RequiredOpens() {}

    public static void check() {
        check(name -> Object.class.getModule().isOpen(name, RequiredOpens.class.getModule()));
    }

    static void check(Predicate<String> isOpen) {
        if (!PACKAGES.stream().allMatch(isOpen)) {
            throw new SetupException(
                    "Apache Ignite needs access to these packages of java.base: "
                            + PACKAGES.stream().filter(isOpen.negate()).collect(Collectors.joining(", ", "", ".")),
                    "Start the JVM with%n%n    %s%n%nor put this in the manifest of the executable jar:%n%n    Add-Opens: %s"
                            .formatted(each("--add-opens=java.base/%s=ALL-UNNAMED"), each("java.base/%s")));
        }
    }

    private static String each(String format) {
        return PACKAGES.stream().map(format::formatted).collect(Collectors.joining(" "));
    }
}
