package io.clusterboost.jobs.internal.parameters;

import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.internal.find.BatchTables;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.converter.ConversionServiceFactory;
import org.springframework.batch.core.job.parameters.JobParameter;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.core.convert.ConversionException;
import org.springframework.core.convert.ConversionService;

/** Turns a caller's text into job parameters. A name such as {@code day(date)} gives a type; a value is never parsed for one. */
public final class Parameters {

    static final int MOST = 100;

    private static final int NAME_LENGTH = 100;
    private static final Pattern TYPED = Pattern.compile("(?s)(.*)\\((\\w+)\\)");
    private static final ConversionService CONVERSIONS = ConversionServiceFactory.createConversionService();
    private static final Map<String, Class<?>> TYPES = Map.of(
            "string", String.class,
            "long", Long.class,
            "double", Double.class,
            "date", LocalDate.class,
            "time", LocalTime.class,
            "datetime", LocalDateTime.class);
    private static final Map<Class<?>, String> ALLOWED = Map.of(
            Long.class, "a whole number such as 1000",
            Double.class, "a number such as 0.5",
            LocalDate.class, "a date such as 2027-01-31",
            LocalTime.class, "a time such as 18:30:00",
            LocalDateTime.class, "a date and time such as 2027-01-31T18:30:00");

    private Parameters() {}

    /**
     * The old parameters with the given ones over them. A new one does not identify the instance, so a restart may
     * change it; one that replaces an old one keeps its type unless it names another.
     */
    public static JobParameters over(JobParameters old, Map<String, String> given, Secrets secrets) {
        Set<JobParameter<?>> merged = new HashSet<>();
        given.forEach((spelled, text) -> {
            JobParameter<?> parameter = parse(spelled, text, old, secrets);
            if (!merged.add(parameter)) {
                throw new JobRefusedException(
                        Reason.BAD_PARAMETERS, "The parameter '" + parameter.name() + "' is given twice");
            }
        });
        // Parameters are equal by name, so the given ones stay.
        merged.addAll(old.parameters());
        if (merged.stream()
                        .filter(parameter -> !ReservedParameters.owns(parameter.name()))
                        .count()
                > MOST) {
            throw new JobRefusedException(Reason.BAD_PARAMETERS, "A job takes at most " + MOST + " parameters");
        }
        return new JobParameters(merged);
    }

    /** The given parameters, with the named ones as their identity and in these types. Empty unless all are there. */
    public static Optional<JobParameters> identifiedBy(
            Map<String, Class<?>> identity, Map<String, String> given, Secrets secrets) {
        JobParameters parameters = over(new JobParameters(), given, secrets);
        Map<String, String> text = asText(parameters);
        if (identity.isEmpty() || !text.keySet().containsAll(identity.keySet())) {
            return Optional.empty();
        }
        for (Map.Entry<String, Class<?>> each : identity.entrySet()) {
            String value = Objects.requireNonNull(text.get(each.getKey()));
            parameters = with(parameters, identifying(convert(each.getKey(), value, each.getValue(), secrets)));
        }
        return Optional.of(parameters);
    }

    private static <T> JobParameter<T> identifying(JobParameter<T> parameter) {
        return new JobParameter<>(parameter.name(), parameter.value(), parameter.type(), true);
    }

    public static JobParameters with(JobParameters parameters, JobParameter<?> added) {
        Set<JobParameter<?>> all = new HashSet<>(Set.of(added));
        all.addAll(parameters.parameters());
        return new JobParameters(all);
    }

    /** As the job repository stores them. */
    public static Map<String, String> asText(JobParameters parameters) {
        Map<String, String> text = new HashMap<>();
        parameters.forEach(parameter -> text.put(parameter.name(), asText(parameter.value())));
        return text;
    }

    /** The word, such as {@code date}, by which a caller gives a parameter this class. */
    public static Optional<String> typeWord(String className) {
        return TYPES.keySet().stream()
                .filter(word -> typeNamed(word, word).getName().equals(className))
                .findFirst();
    }

    private static String asText(Object value) {
        return CONVERSIONS.canConvert(value.getClass(), String.class)
                ? String.valueOf(CONVERSIONS.convert(value, String.class))
                : value.toString();
    }

    private static JobParameter<?> parse(String spelled, @Nullable String text, JobParameters old, Secrets secrets) {
        Matcher typed = TYPED.matcher(spelled);
        String name = typed.matches() ? typed.group(1) : spelled;
        checkName(name);
        if (text == null) {
            throw new JobRefusedException(
                    Reason.BAD_PARAMETERS, "The parameter '" + name + "' needs a value, not null");
        }
        if (text.length() > BatchTables.TEXT_LENGTH || !isStorable(text)) {
            throw new JobRefusedException(
                    Reason.BAD_PARAMETERS,
                    "The parameter '%s' needs a value of at most %d characters, with no NUL and no half of a surrogate pair"
                            .formatted(name, BatchTables.TEXT_LENGTH));
        }
        JobParameter<?> earlier = old.getParameter(name);
        Class<?> inherited = earlier == null ? String.class : earlier.type();
        Class<?> type = typed.matches() ? typeNamed(typed.group(2), name) : inherited;
        JobParameter<?> parameter = convert(name, text, type, secrets);
        if (earlier == null || !earlier.identifying()) {
            return parameter;
        }
        if (!earlier.value().equals(parameter.value())) {
            throw identifies(name);
        }
        return earlier;
    }

    public static JobRefusedException identifies(String name) {
        return new JobRefusedException(
                Reason.BAD_PARAMETERS,
                "The parameter '%s' identifies the job instance, so a restart cannot change it. Start the job anew."
                        .formatted(name));
    }

    private static void checkName(String name) {
        if (name.isBlank()
                || name.length() > NAME_LENGTH
                || !isStorable(name)
                || name.chars().anyMatch(Character::isISOControl)) {
            throw new JobRefusedException(
                    Reason.BAD_PARAMETERS,
                    "A parameter's name must have from 1 to " + NAME_LENGTH
                            + " characters, none of them a control character");
        }
        if (ReservedParameters.owns(name)) {
            throw new JobRefusedException(
                    Reason.BAD_PARAMETERS, "Names that begin with '" + ReservedParameters.PREFIX + "' are reserved");
        }
    }

    private static boolean isStorable(String text) {
        return text.codePoints().noneMatch(point -> point == 0 || Character.getType(point) == Character.SURROGATE);
    }

    private static Class<?> typeNamed(String type, String name) {
        Class<?> known = TYPES.get(type);
        if (known == null) {
            throw new JobRefusedException(
                    Reason.BAD_PARAMETERS,
                    "The parameter '%s' has the type '%s', which is not one of %s"
                            .formatted(name, type, new TreeSet<>(TYPES.keySet())));
        }
        return known;
    }

    private static <T> JobParameter<T> convert(String name, String text, Class<T> type, Secrets secrets) {
        T value;
        try {
            value = CONVERSIONS.convert(text, type);
        } catch (ConversionException unfit) {
            // Its message quotes the value, even a secret.
            value = null;
        }
        if (value == null) {
            throw new JobRefusedException(
                    Reason.BAD_PARAMETERS,
                    "The parameter '%s' must be %s, not \"%s\""
                            .formatted(
                                    name,
                                    ALLOWED.getOrDefault(type, "a " + type.getSimpleName()),
                                    secrets.show(Map.of(name, text)).getOrDefault(name, Secrets.MASK)));
        }
        return new JobParameter<>(name, value, type, false);
    }
}
