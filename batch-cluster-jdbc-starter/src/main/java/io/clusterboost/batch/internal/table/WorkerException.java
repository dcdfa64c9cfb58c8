package io.clusterboost.batch.internal.table;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * Stands on the manager for an exception of another node, and prints as that one did. The original class is only named
 * and never loaded, so that writing the table cannot run code.
 */
final class WorkerException extends RuntimeException {

    private static final long serialVersionUID = 1L;
    private static final int MOST_CAUSES = 20;
    private static final int MOST_FRAMES = 100;
    private static final int LONGEST_MESSAGE = 10_000;
    private static final Pattern FRAME = Pattern.compile("(.*)/(.*)/(.*)/(-?\\d{1,9})");

    private WorkerException(String heading, @Nullable Throwable cause) {
        super(heading, cause);
    }

    static Map<String, String> describe(Throwable failure) {
        Map<String, String> fields = new HashMap<>();
        Throwable link = failure;
        for (int depth = 0; link != null && depth < MOST_CAUSES; depth++) {
            fields.put("heading." + depth, StringUtils.truncate(link.toString(), LONGEST_MESSAGE));
            fields.put(
                    "frames." + depth,
                    Stream.of(link.getStackTrace())
                            .limit(MOST_FRAMES)
                            .map(WorkerException::describe)
                            .collect(Collectors.joining("\n")));
            link = link.getCause();
        }
        return fields;
    }

    static WorkerException from(Map<String, String> fields) {
        WorkerException failure = null;
        for (int depth = MOST_CAUSES - 1; depth >= 0; depth--) {
            String heading = fields.get("heading." + depth);
            if (heading != null) {
                failure = new WorkerException(heading, failure);
                failure.setStackTrace(frames(fields.getOrDefault("frames." + depth, "")));
            }
        }
        return failure != null ? failure : new WorkerException("A worker failed, and gave no reason", null);
    }

    /** The message begins with the name of the original class. */
    @Override
    @SuppressWarnings("OverrideThrowableToString") // The point is to leave this class's own name out.
    public String toString() {
        return String.valueOf(getMessage());
    }

    private static String describe(StackTraceElement frame) {
        return String.join(
                "/",
                frame.getClassName(),
                frame.getMethodName(),
                Objects.requireNonNullElse(frame.getFileName(), ""),
                String.valueOf(frame.getLineNumber()));
    }

    private static StackTraceElement[] frames(String text) {
        return text.lines()
                .map(FRAME::matcher)
                .filter(Matcher::matches)
                .map(frame -> new StackTraceElement(
                        frame.group(1),
                        frame.group(2),
                        frame.group(3).isEmpty() ? null : frame.group(3),
                        Integer.parseInt(frame.group(4))))
                .toArray(StackTraceElement[]::new);
    }
}
