package io.clusterboost.jobs.internal.parameters;

import java.nio.charset.StandardCharsets;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.parameters.JobParameter;
import org.springframework.batch.core.job.parameters.JobParameters;

/** The job parameters that the launcher adds for itself. No caller can set or see them. */
public final class ReservedParameters {

    static final String PREFIX = "clusterboost.";

    /** The only identifying parameter of an instance that the launcher starts. */
    public static final String START = PREFIX + "start";

    /** On an execution that a restart with a key created. */
    public static final String RESTART = PREFIX + "restart";

    /** With {@link #CONTENT}, the digest of a file, it identifies an instance that an inbox starts. */
    public static final String INBOX = PREFIX + "inbox";

    public static final String CONTENT = PREFIX + "content";

    /** Tells apart the instances of a routine's date, or of an inbox's content, that has been run again. */
    private static final String ATTEMPT = PREFIX + "attempt";

    /** On an execution whose instance the caller's own parameters identify, to tell a retry from a repeat. */
    private static final String REQUEST = PREFIX + "request";

    private ReservedParameters() {}

    public static boolean owns(String name) {
        return name.startsWith(PREFIX);
    }

    public static JobParameter<String> start(@Nullable String key) {
        return new JobParameter<>(START, key == null ? UUID.randomUUID().toString() : digest(key), String.class, true);
    }

    public static JobParameter<String> restart(String key) {
        return new JobParameter<>(RESTART, digest(key), String.class, false);
    }

    public static JobParameter<String> request(@Nullable String key) {
        return new JobParameter<>(REQUEST, start(key).value(), String.class, false);
    }

    public static JobParameter<Long> attempt(long number) {
        return new JobParameter<>(ATTEMPT, number, Long.class, true);
    }

    public static JobParameters without(JobParameters parameters) {
        return new JobParameters(parameters.parameters().stream()
                .filter(parameter -> !owns(parameter.name()))
                .collect(Collectors.toSet()));
    }

    private static String digest(String key) {
        return UUID.nameUUIDFromBytes(key.getBytes(StandardCharsets.UTF_8)).toString();
    }
}
