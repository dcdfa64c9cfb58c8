package io.clusterboost.admin.internal.api;

import io.clusterboost.jdbc.internal.dialect.Reads;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A piece of a {@code where} clause, with the values of its placeholders. */
record Condition(String sql, List<?> arguments) {

    /**
     * Holds wherever the column, in lower case, has the text between these two pieces of a pattern. It may hold for more,
     * since databases agree only on the lower case of ASCII. So the first other letter is tried in each of its forms,
     * and the rest of them match anything.
     *
     * @param text in lower case, as it is shown, with what masking and shortening have put in
     */
    static Condition like(Reads reads, String column, String before, String text, String after) {
        String plain = text.replaceAll("[!%_\\[]", "!$0").replaceAll("[*;\\\\\\p{Cntrl}\\p{M}]+", "%");
        int at = IntStream.range(0, plain.length())
                .filter(index -> plain.charAt(index) > '~')
                .findFirst()
                .orElse(-1);
        Stream<String> patterns = at < 0 ? Stream.of(plain) : withEachForm(plain, at);
        return patterns.map(pattern -> new Condition(
                        reads.lowerAscii(column) + " like ? escape '!'", List.of(before + pattern + after)))
                .reduce(Condition::or)
                .orElseThrow();
    }

    Condition and(Condition other) {
        return joined("and", other);
    }

    Condition or(Condition other) {
        return joined("or", other);
    }

    private Condition joined(String operator, Condition other) {
        return new Condition(
                "(" + sql + " " + operator + " " + other.sql + ")",
                Stream.concat(arguments.stream(), other.arguments.stream()).collect(Collectors.toUnmodifiableList()));
    }

    private static Stream<String> withEachForm(String pattern, int at) {
        int letter = pattern.codePointAt(at);
        int upper = Character.toUpperCase(letter);
        String rest = pattern.substring(at + Character.charCount(letter)).replaceAll("[^!-~]+", "%");
        return IntStream.of(letter, upper, Character.toLowerCase(upper))
                .distinct()
                .mapToObj(form -> pattern.substring(0, at) + Character.toString(form) + rest);
    }
}
