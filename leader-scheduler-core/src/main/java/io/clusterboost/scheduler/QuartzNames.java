package io.clusterboost.scheduler;

import java.util.Optional;
import java.util.regex.Pattern;
import org.quartz.JobDetail;
import org.quartz.Trigger;
import org.quartz.utils.Key;

/** Names a Quartz trigger's task. Keys that Quartz made up differ between nodes, so they are left out. */
final class QuartzNames {

    private static final Pattern MADE_UP =
            Pattern.compile("\\p{XDigit}{12}-\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private QuartzNames() {}

    static String of(JobDetail job, Trigger trigger) {
        return given(job.getKey()).orElse(job.getJobClass().getName())
                + given(trigger.getKey()).map(name -> "." + name).orElse("");
    }

    private static Optional<String> given(Key<?> key) {
        return MADE_UP.matcher(key.getName()).matches()
                ? Optional.empty()
                : Optional.of(Key.DEFAULT_GROUP.equals(key.getGroup()) ? key.getName() : key.toString());
    }
}
