package io.clusterboost.steps;

import java.time.LocalDate;
import java.util.Optional;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameter;
import org.springframework.core.convert.ConversionException;
import org.springframework.core.convert.ConversionService;
import org.springframework.format.datetime.standard.DateTimeFormatterRegistrar;
import org.springframework.format.support.DefaultFormattingConversionService;

/**
 * The values that a job execution was started with or has gathered: its parameters, and then its execution context.
 * Text converts to the type asked for, with dates in ISO form.
 */
public final class JobValues {

    private static final ConversionService CONVERSIONS = isoConversions();

    private final JobExecution execution;

    public JobValues(JobExecution execution) {
        this.execution = execution;
    }

    public String getString(String name) {
        return get(name, String.class);
    }

    public long getLong(String name) {
        return get(name, Long.class);
    }

    public LocalDate getLocalDate(String name) {
        return get(name, LocalDate.class);
    }

    /** The value, which must exist and convert to this type. */
    public <T> T get(String name, Class<T> type) {
        return find(name, type)
                .orElseThrow(() -> new IllegalArgumentException(
                        "Job '%s' has no parameter or context value named '%s'".formatted(jobName(), name)));
    }

    public <T> Optional<T> find(String name, Class<T> type) {
        JobParameter<?> parameter = execution.getJobParameters().getParameter(name);
        Object value = parameter != null
                ? parameter.value()
                : execution.getExecutionContext().get(name);
        try {
            return Optional.ofNullable(value).map(present -> CONVERSIONS.convert(present, type));
        } catch (ConversionException unfit) {
            // The cause would show the value, which may be a secret.
            throw new IllegalArgumentException(
                    "The value '%s' of job '%s' is not a %s".formatted(name, jobName(), type.getSimpleName()));
        }
    }

    private String jobName() {
        return execution.getJobInstance().getJobName();
    }

    private static ConversionService isoConversions() {
        DefaultFormattingConversionService conversions = new DefaultFormattingConversionService(false);
        DateTimeFormatterRegistrar dates = new DateTimeFormatterRegistrar();
        dates.setUseIsoFormat(true);
        dates.registerFormatters(conversions);
        return conversions;
    }
}
