package io.clusterboost.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** CI runs no benchmark, so only these notice that one can no longer be started. */
class CommandsTest {

    private static final Pattern LISTED = Pattern.compile("(?m)^([a-z-]+) +(\\S+) +(\\w+)\\.(\\w+) ");
    private static final Pattern SHOWN = Pattern.compile("verification/run ([a-z][a-z-]*)");

    record Command(String name, Path module, String type, String method) {}

    static Stream<Command> commands() {
        return LISTED.matcher(Repository.read(Repository.ROOT.resolve("verification/commands")))
                .results()
                .map(line -> new Command(
                        line.group(1), Repository.ROOT.resolve(line.group(2)), line.group(3), line.group(4)));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aCommandNamesOneMethodThatTakesOptions(Command command) {
        List<Path> sources = Repository.files(command.module().resolve("src"), ".java").stream()
                .filter(source -> source.endsWith(command.type() + ".java"))
                .toList();

        assertThat(sources).hasSize(1);
        assertThat(Repository.read(sources.get(0))).contains("static void " + command.method() + "(Options ");
    }

    @Test
    void theDocsShowOnlyCommandsThatExist() {
        assertThat(DocsTest.pages()
                        .flatMap(page -> SHOWN.matcher(Repository.read(page)).results())
                        .map(shown -> shown.group(1)))
                .isSubsetOf(commands().map(Command::name).toList());
    }
}
