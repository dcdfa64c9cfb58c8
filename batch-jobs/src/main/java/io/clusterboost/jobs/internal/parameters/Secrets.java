package io.clusterboost.jobs.internal.parameters;

import io.clusterboost.jobs.internal.find.BatchTables;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.batch.core.job.parameters.JobParameters;

/** Hides the values of parameters that are named like secrets, in parameter lists and in any text. Thread-safe. */
public final class Secrets {

    /** What is shown in place of a secret. */
    public static final String MASK = "******";

    private static final Pattern SECRET_NAME =
            Pattern.compile("passw(or)?d|passphrase|passcode|pwd|secret|token(?!i[sz])|credential|authorization"
                    + "|(api|access|private)[^a-z]?key|(key|(?<!by|com)pass|auth)(\\d*|\\(\\w+\\))$");

    /** How Spring Batch prints a parameter; the second branch is for text that was cut off within the value. */
    private static final Pattern PRINTED = Pattern.compile(
            "(?s)JobParameter\\{name='(.{1,100}?)', value=(.*?)(?:, type=class [\\w.$]+, identifying=|$)");

    /** How Tomcat prints a query parameter that it cannot decode. */
    private static final Pattern UNDECODED = Pattern.compile("Parameter \\[([^]]{1,100})] with value \\[(.*)]");

    private static final Pattern IN_QUERY = Pattern.compile("[?&]([\\w.%()-]{1,100})=([^&\\s\"]+)");

    /** In a connection string. Only the plainest names count here, as prose has {@code key=} and {@code token=} too. */
    private static final Pattern IN_SETTINGS = Pattern.compile(
            "(?i)((?:passw(?:or)?d|passphrase|pwd|secret|accountkey|api[_-]?key)=)(?:'[^']*'|\"[^\"]*\"|\\{[^}]*}|[^;&\\s\"]+)");

    private static final Pattern IN_ADDRESS = Pattern.compile("(://[^/:@\\[\\s]{0,100}:)(?!\\d+[/?;,])\\S{1,500}@");

    /** Shorter values are hidden only where they stand as a word. */
    private static final int DISTINCT_LENGTH = 4;

    private final List<String> furtherWords;

    private final List<String> plainNames;

    public Secrets(List<String> furtherWords, List<String> plainNames) {
        this.plainNames = plainNames;
        this.furtherWords =
                furtherWords.stream().map(word -> word.toLowerCase(Locale.ROOT)).toList();
    }

    /** The parameters as a caller may see them: by name, without our own, and with secrets masked. */
    public Map<String, String> show(Map<String, String> parameters) {
        Map<String, String> shown = new TreeMap<>();
        parameters.forEach((name, value) -> {
            if (!ReservedParameters.owns(name)) {
                shown.put(name, isSecret(name) ? MASK : maskByForm(value));
            }
        });
        return shown;
    }

    /** The text without the secrets among these parameters, and without any that it names itself. */
    public String mask(String text, Map<String, String> parameters) {
        List<String> values = parameters.entrySet().stream()
                .filter(entry -> isSecret(entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        return mask(text, values, BatchTables.TEXT_LENGTH);
    }

    /** The same for secret values, in a text that its store cuts off at the given length. */
    public String mask(String text, Collection<String> values, int cutAt) {
        List<String> longestFirst = values.stream()
                .filter(value -> !value.isBlank())
                .flatMap(value -> Stream.of(value, URLEncoder.encode(value, StandardCharsets.UTF_8)))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        String masked = text.length() == cutAt ? maskCutOff(text, longestFirst) : text;
        for (String secret : longestFirst) {
            masked = secret.length() >= DISTINCT_LENGTH
                    ? masked.replace(secret, MASK)
                    : masked.replaceAll("(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)", MASK);
        }
        return maskByForm(masked);
    }

    public String mask(String text, JobParameters parameters) {
        return mask(text, Parameters.asText(parameters));
    }

    public Throwable mask(Throwable failure, JobParameters parameters) {
        return MaskedThrowable.of(failure, text -> mask(text, parameters));
    }

    public boolean isSecret(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return !ReservedParameters.owns(name)
                && !plainNames.contains(name)
                && (SECRET_NAME.matcher(lower).find() || furtherWords.stream().anyMatch(lower::contains));
    }

    /** The cut may be within a secret. */
    private static String maskCutOff(String text, List<String> longestFirst) {
        int longest = longestFirst.isEmpty() ? 0 : longestFirst.get(0).length();
        for (int start = Math.max(0, text.length() - longest); start < text.length(); start++) {
            String end = text.substring(start);
            if (longestFirst.stream().anyMatch(secret -> secret.startsWith(end))) {
                return text.substring(0, start) + MASK;
            }
        }
        return text;
    }

    private String maskByForm(String text) {
        String masked = maskNamed(UNDECODED, text);
        if (masked.indexOf('=') >= 0) {
            masked = IN_SETTINGS
                    .matcher(maskNamed(IN_QUERY, maskNamed(PRINTED, masked)))
                    .replaceAll("$1" + MASK);
        }
        return masked.contains("://") ? IN_ADDRESS.matcher(masked).replaceAll("$1" + MASK + "@") : masked;
    }

    /**
     * Other values lose their line breaks, with which they could pass for log entries of their own.
     *
     * @param form has the name as its first group and the value as its second
     */
    private String maskNamed(Pattern form, String text) {
        return form.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(text.substring(found.start(), found.start(2))
                        + (isSecret(found.group(1)) ? MASK : found.group(2).replaceAll("\\R", "\\\\n"))
                        + text.substring(found.end(2), found.end())));
    }
}
