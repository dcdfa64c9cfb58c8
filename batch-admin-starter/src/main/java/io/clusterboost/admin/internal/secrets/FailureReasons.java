package io.clusterboost.admin.internal.secrets;

import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.internal.find.BatchTables;
import io.clusterboost.jobs.internal.parameters.Secrets;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.listener.JobExecutionListener;

/**
 * Keeps a failure's reason readable. The job repository stores only the start of a stack trace, and the root cause
 * comes last, so a trace that is too long is stored with fewer frames for each cause.
 */
public record FailureReasons(Secrets secrets) implements JobExecutionListener {

    private static final String CAUSE = "Caused by: ";
    private static final Pattern FRAME = Pattern.compile("\\s+(at |\\.\\.\\. \\d+ ).*");
    private static final Pattern CLASS_NAME = Pattern.compile("^(?:[a-z]\\w*\\.)+([\\w$]+)");
    private static final int REASON_LENGTH = 600;

    @Override
    public void afterJob(JobExecution execution) {
        ExitStatus exit = execution.getExitStatus();
        if (execution.getStatus() == BatchStatus.FAILED
                && exit.getExitDescription().length() > BatchTables.TEXT_LENGTH) {
            String masked = secrets.mask(exit.getExitDescription(), execution.getJobParameters());
            execution.setExitStatus(new ExitStatus(exit.getExitCode(), shortened(masked), exit.getExitException()));
        }
    }

    static String shortened(String trace) {
        return Stream.of(12, 8, 5, 3, 2, 1)
                .map(frames -> withFrames(trace, frames))
                .filter(text -> text.length() < BatchTables.TEXT_LENGTH)
                .findFirst()
                .orElseGet(() -> withFrames(trace, 0));
    }

    /** Why it failed, in short and without secrets; empty if it says nothing. */
    public static String reason(Execution execution, Secrets secrets) {
        return reason(secrets.mask(execution.exitMessage(), execution.parameters()));
    }

    /** The first line of the failure and of each cause that adds something, with short class names. */
    public static String reason(String trace) {
        List<String> lines = trace.lines().toList();
        StringBuilder reason = new StringBuilder();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            if (index == 0 || line.startsWith(CAUSE)) {
                String text = index == 0 ? line : line.substring(CAUSE.length());
                if (reason.indexOf(text.substring(text.indexOf(": ") + 1).strip()) < 0) {
                    reason.append(index == 0 ? "" : "; caused by ")
                            .append(CLASS_NAME.matcher(text).replaceFirst("$1"));
                }
            }
        }
        return reason.length() > REASON_LENGTH ? reason.substring(0, REASON_LENGTH) + "..." : reason.toString();
    }

    private static String withFrames(String trace, int kept) {
        int[] seen = {0};
        return trace.lines()
                .map(line -> {
                    seen[0] = FRAME.matcher(line).matches() ? seen[0] + 1 : 0;
                    return seen[0] <= kept ? line : seen[0] == kept + 1 ? "\t..." : null;
                })
                .filter(Objects::nonNull)
                .collect(Collectors.joining("\n"));
    }
}
