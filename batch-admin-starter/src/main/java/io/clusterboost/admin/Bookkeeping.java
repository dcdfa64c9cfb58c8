package io.clusterboost.admin;

import java.nio.charset.StandardCharsets;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.parameters.JobParameter;
import org.springframework.batch.core.job.parameters.JobParameters;

/** The job parameters that the launcher adds for itself. No caller can set or see them. */
final class Bookkeeping {

    static final String PREFIX = "clusterboost.";

    /** The only identifying parameter of an instance that the launcher starts. */
    static final String START = PREFIX + "start";

    /** On an execution that a restart with a key created. */
    static final String RESTART = PREFIX + "restart";

    private Bookkeeping() {}

    static boolean owns(String name) {
        return name.startsWith(PREFIX);
    }

    static JobParameter<String> start(@Nullable String key) {
        return new JobParameter<>(START, key == null ? UUID.randomUUID().toString() : digest(key), String.class, true);
    }

    static JobParameter<String> restart(String key) {
        return new JobParameter<>(RESTART, digest(key), String.class, false);
    }

    static JobParameters without(JobParameters parameters) {
        return new JobParameters(parameters.parameters().stream()
                .filter(parameter -> !owns(parameter.name()))
                .collect(Collectors.toSet()));
    }

    private static String digest(String key) {
        return UUID.nameUUIDFromBytes(key.getBytes(StandardCharsets.UTF_8)).toString();
    }
}
