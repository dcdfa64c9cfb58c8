package io.clusterboost.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocsTest {

    private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^ *```java\\s*$(.*?)^ *```");
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\(([\\w./-]+)(?:#[\\w-]*)?\\)");

    private static final List<String> SOURCES = Repository.modules().stream()
            .flatMap(module -> Repository.files(module.folder().resolve("src"), ".java").stream())
            .map(source -> withoutSpace(Repository.read(source)))
            .toList();

    static Stream<Path> pages() {
        return Stream.concat(
                Stream.of(Repository.ROOT.resolve("README.md")),
                Repository.files(Repository.ROOT.resolve("docs"), ".md").stream());
    }

    @ParameterizedTest
    @MethodSource("pages")
    void showsOnlyJavaThatIsCompiled(Path page) {
        assertThat(found(JAVA_BLOCK, page).filter(block -> !isCompiled(withoutSpace(block))))
                .as("blocks of %s that are in no source file", page.getFileName())
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksToFilesThatExist(Path page) {
        assertThat(found(LOCAL_LINK, page).filter(link -> !Files.exists(page.resolveSibling(link))))
                .as("dead links in %s", page.getFileName())
                .isEmpty();
    }

    private static Stream<String> found(Pattern pattern, Path page) {
        return pattern.matcher(Repository.read(page)).results().map(match -> match.group(1));
    }

    private static boolean isCompiled(String block) {
        return SOURCES.stream().anyMatch(source -> source.contains(block));
    }

    private static String withoutSpace(String text) {
        return text.replaceAll("\\s+", "");
    }
}
