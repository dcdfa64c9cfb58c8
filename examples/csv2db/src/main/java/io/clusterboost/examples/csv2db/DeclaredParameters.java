package io.clusterboost.examples.csv2db;

import io.clusterboost.mapping.ChangedRunException;
import java.util.List;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.batch.core.job.parameters.InvalidJobParametersException;
import org.springframework.batch.core.job.parameters.JobParameter;
import org.springframework.batch.core.job.parameters.JobParameters;

/** Refuses a wrong parameter before the table is emptied. The dashboard builds its form from the superclass's names. */
final class DeclaredParameters extends DefaultJobParametersValidator {

    private static final List<String> NAMES =
            List.of("resource", "db.host", "db.name", "db.user", "db.password", ChangedRunException.ACCEPT_PARAMETER);

    private final Inputs inputs;
    private final Targets targets;

    DeclaredParameters(Inputs inputs, Targets targets) {
        super(new String[0], NAMES.toArray(String[]::new));
        this.inputs = inputs;
        this.targets = targets;
    }

    @Override
    public void validate(JobParameters parameters) throws InvalidJobParametersException {
        for (JobParameter<?> parameter : parameters) {
            if (!NAMES.contains(parameter.name())) {
                throw new InvalidJobParametersException(
                        "There is no parameter '%s'. The job takes %s".formatted(parameter.name(), NAMES));
            }
        }
        try {
            inputs.named(JobText.of(parameters));
            targets.check(JobText.of(parameters));
        } catch (IllegalArgumentException refusal) {
            throw new InvalidJobParametersException(String.valueOf(refusal.getMessage()));
        }
    }
}
