package io.clusterboost.examples.csv2db;

import io.clusterboost.steps.JobValues;
import java.util.Optional;
import org.springframework.batch.core.job.parameters.JobParameters;

/** A job's parameters as text, for its validator, a tasklet and a parallel step alike. */
@FunctionalInterface
interface JobText {

    Optional<String> find(String name);

    static JobText of(JobParameters parameters) {
        return name -> Optional.ofNullable(parameters.getString(name));
    }

    static JobText of(JobValues values) {
        return name -> values.find(name, String.class);
    }
}
