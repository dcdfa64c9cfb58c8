package io.clusterboost.examples.load;

import java.util.Map;
import java.util.TreeMap;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.batch.core.job.parameters.InvalidJobParametersException;
import org.springframework.batch.core.job.parameters.JobParameters;

/** Holds a job to its command's parameters. The dashboard builds its form from the names that the superclass is given. */
final class DeclaredParameters extends DefaultJobParametersValidator {

    private final Command.Verb verb;
    private final boolean replaces;

    DeclaredParameters(Command.Verb verb, boolean replaces) {
        super(verb.required().toArray(String[]::new), verb.optional().toArray(String[]::new));
        this.verb = verb;
        this.replaces = replaces;
    }

    @Override
    public void validate(JobParameters parameters) throws InvalidJobParametersException {
        Map<String, String> values = new TreeMap<>();
        parameters.forEach(parameter -> values.put(parameter.name(), String.valueOf(parameter.value())));
        // The command line adds these two by itself.
        values.remove(Command.WHOLE_ADDRESS);
        values.remove(SourceDatabase.PARAMETER);
        if (values.containsKey(Command.REJECT_FILE)) {
            throw new InvalidJobParametersException("Only the command line takes rejectFile=");
        }
        if (replaces) {
            values.putIfAbsent("mode", "replace");
        }
        try {
            String job = Command.checked(verb, values).jobName();
            if (job.equals(verb.word()) == replaces) {
                throw new InvalidJobParametersException(
                        "mode=\"%s\" belongs to the job %s".formatted(values.get("mode"), job));
            }
        } catch (Command.UsageException wrong) {
            throw new InvalidJobParametersException(String.valueOf(wrong.getMessage()));
        }
    }
}
