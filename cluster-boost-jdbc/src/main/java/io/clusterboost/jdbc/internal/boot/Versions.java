package io.clusterboost.jdbc.internal.boot;

import io.clusterboost.jdbc.SetupException;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The versions of Spring that an application has. One is null where the library is absent, or a repackaged jar has lost
 * its manifest. Only what is known to be too old is refused.
 */
record Versions(
        @Nullable String boot,
        @Nullable String framework,
        @Nullable String batch) {

    private static final Pattern NUMBERS = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})\\.(\\d{1,4})");

    void requireForBatchModules() {
        if (isBefore(boot, 4, 2, 0) || isBefore(framework, 7, 1, 0)) {
            throw refusal(
                    "The batch modules of Cluster Boost need Spring Boot 4.2, with Spring Framework 7.1 and Spring"
                            + " Batch 6.1.1.",
                    "Use Spring Boot 4.2, and import cluster-boost-bom before Spring Boot's BOM. Of Cluster Boost, only"
                            + " leader-scheduler, cluster-boost-ignite and its audit run on earlier lines.");
        }
        if (isBefore(batch, 6, 1, 1)) {
            throw refusal(
                    "The batch modules of Cluster Boost need Spring Batch 6.1.1, since earlier releases can lose or"
                            + " repeat items on a stop and a restart.",
                    "Import cluster-boost-bom, which sets that version. If you import Spring Boot's BOM too, put"
                            + " cluster-boost-bom before it.");
        }
    }

    void requireForOtherModules() {
        if (isBefore(boot, 3, 5, 0) || isBefore(framework, 6, 2, 0)) {
            throw refusal(
                    "Cluster Boost needs Spring Boot 3.5 or later, with Spring Framework 6.2 or later.",
                    "Upgrade Spring Boot.");
        }
        if (batch != null && !isBefore(batch, 6, 1, 0) && isBefore(framework, 7, 1, 0)) {
            throw refusal(
                    "Spring Batch 6.1, which cluster-boost-bom sets, needs Spring Framework 7.1.",
                    "Before Spring Boot 4.2, leave cluster-boost-bom out, and give each Cluster Boost dependency its"
                            + " version.");
        }
    }

    private SetupException refusal(String need, String remedy) {
        String found = String.join(
                ", ",
                Stream.of(
                                named("Spring Boot", boot),
                                named("Spring Framework", framework),
                                named("Spring Batch", batch))
                        .filter(Objects::nonNull)
                        .toList());
        return new SetupException(need + " This application has " + found + ".", remedy);
    }

    private static @Nullable String named(String library, @Nullable String version) {
        return version == null ? null : library + " " + version;
    }

    private static boolean isBefore(@Nullable String version, int... least) {
        Matcher numbers = NUMBERS.matcher(Objects.requireNonNullElse(version, ""));
        if (!numbers.lookingAt()) {
            return false;
        }
        int[] found = new int[least.length];
        Arrays.setAll(found, index -> Integer.parseInt(numbers.group(index + 1)));
        return Arrays.compare(found, least) < 0;
    }
}
