package io.clusterboost.steps.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;

/**
 * A line of a list of types: a column's definition and then its values in SQL, with a bar between them. The line may
 * end with where a refusal is expected: {@code refused: all}, {@code refused: load} or {@code refused: key}.
 */
public record TypeCase(String definition, List<String> values, String refused) {

    private static final String REFUSED = " \\| refused: ";

    public static List<TypeCase> listedIn(String... files) {
        return Stream.of(files)
                .flatMap(file -> textOf(file).lines())
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(TypeCase::of)
                .toList();
    }

    public static String textOf(String file) {
        try {
            return new ClassPathResource(file, TypeCase.class).getContentAsString(UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static TypeCase of(String line) {
        String[] halves = line.split(REFUSED, -1);
        List<String> parts = List.of(halves[0].split(" \\| ", -1));
        return new TypeCase(parts.get(0), parts.subList(1, parts.size()), halves.length > 1 ? halves[1] : "");
    }

    boolean expectsRefusal(Way way, boolean asKey) {
        return refused.equals("all") || (refused.equals("key") && asKey) || (refused.equals("load") && way.isLoad());
    }
}
