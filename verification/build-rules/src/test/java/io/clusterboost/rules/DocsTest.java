package io.clusterboost.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocsTest {

    private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^ *```java\\s*$(.*?)^ *```");
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\(([\\w./-]+)(?:#[\\w-]*)?\\)");

    private static final Pattern ANCHOR_LINK = Pattern.compile("]\\(([\\w./-]*#[^)]*)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");
    private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```");
    private static final Pattern PROPERTY_TABLE = Pattern.compile("(?m)^(\\| *Property *\\|.*Default.*)");

    private static final Path README = Repository.ROOT.resolve("README.md");
    private static final Path DOCS = Repository.ROOT.resolve("docs");

    private static final List<String> SOURCES = Repository.modules().stream()
            .flatMap(module -> Repository.files(module.folder().resolve("src"), ".java").stream())
            .map(source -> withoutSpace(Repository.read(source)))
            .toList();

    static Stream<Path> pages() {
        return Stream.concat(Stream.of(README), Repository.files(DOCS, ".md").stream());
    }

    static Stream<Path> pagesWithLinks() {
        return Stream.concat(
                pages(),
                Stream.of("CHANGELOG.md", "CONTRIBUTING.md", "SECURITY.md").map(Repository.ROOT::resolve));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void showsOnlyJavaThatIsCompiled(Path page) {
        assertThat(found(JAVA_BLOCK, page).filter(block -> !isCompiled(withoutSpace(block))))
                .as("blocks of %s that are in no source file", page.getFileName())
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pagesWithLinks")
    void linksToFilesThatExist(Path page) {
        assertThat(found(LOCAL_LINK, page).filter(link -> !Files.exists(page.resolveSibling(link))))
                .as("dead links in %s", page.getFileName())
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pagesWithLinks")
    void linksToHeadingsThatExist(Path page) {
        assertThat(found(ANCHOR_LINK, page).filter(link -> !leadsToAHeading(page, link)))
                .as("dead anchors in %s", page.getFileName())
                .isEmpty();
    }

    @Test
    void theReadmeListsEveryPage() {
        List<Path> listed =
                found(LOCAL_LINK, README).map(README::resolveSibling).toList();

        assertThat(Repository.files(DOCS, ".md"))
                .filteredOn(page -> !listed.contains(page))
                .isEmpty();
    }

    @Test
    void onlyTheReferenceHasTablesOfProperties() {
        assertThat(pages().filter(page -> found(PROPERTY_TABLE, page).findAny().isPresent()))
                .containsExactly(DOCS.resolve("reference/properties.md"));
    }

    private static boolean leadsToAHeading(Path page, String link) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        return Files.isRegularFile(target)
                && HEADING.matcher(CODE_BLOCK.matcher(Repository.read(target)).replaceAll(""))
                        .results()
                        .anyMatch(heading -> anchorOf(heading.group(1)).equals(parts[1]));
    }

    /** As GitHub makes it. */
    private static String anchorOf(String heading) {
        return heading.strip()
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\w -]", "")
                .replace(' ', '-');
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
