package io.clusterboost.harness;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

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

    /** Some of these constants, by the names that they print as, or all of them if the option is not given. */
    public <E> List<E> choices(String name, List<E> all) {
        return values.containsKey(name)
                ? list(name, "").stream().map(word -> choose(name, word, all)).toList()
                : all;
    }

    /** One of these constants, or the first if the option is not given. */
    public <E> E choice(String name, List<E> all) {
        return values.containsKey(name) ? choose(name, text(name, ""), all) : all.get(0);
    }

    private static <E> E choose(String name, String word, List<E> all) {
        return all.stream()
                .filter(each -> word.equalsIgnoreCase(String.valueOf(each)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(name + "=" + word + " is not one of " + all));
    }

    /** The option {@code seed}, or a new one. */
    public int seed() {
        return number("seed", new Random().nextInt(1_000_000));
    }

    /** These options, and the given ones where these say nothing. */
    public Options withDefaults(String... arguments) {
        Map<String, String> all = new HashMap<>(parse(List.of(arguments)).values());
        all.putAll(values);
        return new Options(all);
    }
}
