package io.clusterboost.combined;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/** Writes the manual's page of properties. */
final class PropertyReference {

    private static final String INTRODUCTION = """
            <!-- ReferenceTest generates this page. To change a description, change the Javadoc of its property. -->
            # Properties

            This page lists every property under the module that reads it. A starter also has the properties of the
            [modules that it brings](../../README.md#modules). Set them as you set any Spring Boot property:

            ```properties
            batch.slots=8
            batch.jobs.billing.timeout=2h
            ```

            `NAME` stands for a name of yours, such as the job `billing` above. A duration is written like `500ms`, `30s`, `10m`,
            `2h` or `7d`, and a size like `256KB`. The entries of a list are separated by commas. The [glossary](glossary.md) explains
            words such as manager, partition and fenced.
            """;

    /** A default that the code works out is told at the end of the description. */
    private static final Pattern TOLD_DEFAULT = Pattern.compile("(.*) (?:Default:|Defaults to) ((?:(?!\\. ).)*)\\.");

    private static final Pattern PROPERTY_NAME = Pattern.compile("\\b(batch|cluster|leader|spring)\\.[a-z.-]*[a-z]");

    private PropertyReference() {}

    static String page(List<Property> properties) {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        properties.stream()
                .sorted(Comparator.comparing(Property::name))
                .collect(Collectors.groupingBy(
                        Property::module,
                        TreeMap::new,
                        Collectors.mapping(PropertyReference::row, Collectors.joining())))
                .forEach((module, rows) -> page.append("\n## ")
                        .append(module)
                        .append("\n\n| Property | Type | Default | Meaning |\n|---|---|---|---|\n")
                        .append(rows));
        return page.toString();
    }

    private static String row(Property property) {
        String description = PROPERTY_NAME
                .matcher(StringUtils.capitalize(property.description()))
                .replaceAll("`$0`")
                .replaceFirst("(?<!\\.)$", ".");
        String defaultValue = property.defaultValue().isEmpty() ? "none" : "`" + property.defaultValue() + "`";
        if (classOf(property).isEnum()) {
            defaultValue = defaultValue.replace('_', '-');
        }
        Matcher told = TOLD_DEFAULT.matcher(description);
        if (told.matches()) {
            description = told.group(1);
            defaultValue = told.group(2);
        }
        return "| `%s` | %s | %s | %s |\n"
                .formatted(property.name(), inWords(classOf(property)), defaultValue, description);
    }

    private static Class<?> classOf(Property property) {
        return ClassUtils.resolveClassName(property.type().replaceFirst("<.*", ""), null);
    }

    private static String inWords(Class<?> type) {
        if (type.isEnum()) {
            return Stream.of(type.getEnumConstants())
                    .map(value ->
                            "`" + value.toString().toLowerCase(Locale.ROOT).replace('_', '-') + "`")
                    .collect(Collectors.joining(", "));
        }
        return switch (type.getSimpleName()) {
            case "String" -> "text";
            case "Integer", "Long", "Double" -> "number";
            case "DataSize" -> "size";
            case "InetAddress" -> "address";
            case "URI" -> "URL";
            case "Set" -> "list";
            default -> type.getSimpleName().toLowerCase(Locale.ROOT);
        };
    }
}
