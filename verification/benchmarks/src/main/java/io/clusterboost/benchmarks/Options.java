package io.clusterboost.benchmarks;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The {@code name=value} arguments of a command. */
public record Options(Map<String, String> values) {

    public static Options parse(List<String> arguments) {
        Map<String, String> values = new HashMap<>();
        for (String argument : arguments) {
            String[] parts = argument.split("=", 2);
            if (parts.length < 2) {
                throw new IllegalArgumentException("Expected name=value, not " + argument);
            }
            values.put(parts[0], parts[1]);
        }
        return new Options(values);
    }

    public String text(String name, String otherwise) {
        return values.getOrDefault(name, otherwise);
    }

    public int number(String name, int otherwise) {
        return values.containsKey(name) ? Integer.parseInt(values.get(name)) : otherwise;
    }

    /** A value of several parts with commas between them. */
    public List<String> list(String name, String otherwise) {
        String text = text(name, otherwise);
        return text.isEmpty() ? List.of() : List.of(text.split(","));
    }

    /** These options, and the given ones where these say nothing. */
    public Options withDefaults(String... arguments) {
        Map<String, String> all = new HashMap<>(parse(List.of(arguments)).values());
        all.putAll(values);
        return new Options(all);
    }
}
