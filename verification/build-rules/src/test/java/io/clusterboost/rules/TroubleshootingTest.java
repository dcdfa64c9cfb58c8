package io.clusterboost.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Users find an entry by searching for the words of a message, so a reworded message must change its entry too. */
class TroubleshootingTest {

    private static final Pattern SPLIT_LITERAL = Pattern.compile("\"\\s*\\+\\s*\"");

    /** The code that may stand where the page has an ellipsis: a placeholder, or an expression between two literals. */
    private static final String VARIABLE_PART = "[^;]{1,200}?";

    private static final List<String> SOURCES = Library.modules().stream()
            .flatMap(module -> Repository.files(module.folder().resolve("src/main"), ".java").stream())
            .map(source -> SPLIT_LITERAL.matcher(Repository.read(source)).replaceAll(""))
            .toList();

    static Stream<String> quotations() {
        return Repository.read(Repository.ROOT.resolve("docs/operations/troubleshooting.md"))
                .lines()
                .filter(line -> line.startsWith("> "))
                .map(line -> line.substring(2));
    }

    @ParameterizedTest
    @MethodSource("quotations")
    void quotesAMessageThatALibraryHas(String quotation) {
        Pattern message = Pattern.compile(
                Stream.of(quotation.split("…")).map(Pattern::quote).collect(joining(VARIABLE_PART)));

        assertThat(SOURCES.stream().anyMatch(source -> message.matcher(source).find()))
                .as("a library has the message: %s", quotation)
                .isTrue();
    }
}
