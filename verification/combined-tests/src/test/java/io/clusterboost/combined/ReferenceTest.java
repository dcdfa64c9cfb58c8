package io.clusterboost.combined;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the manual's properties and meters against the code's. */
class ReferenceTest {

    private static final Path ROOT = Path.of("../..");
    private static final Pattern OURS = Pattern.compile("(?:batch|cluster|clusterboost|leader)\\.[a-zA-Z.-]*[a-zA-Z]");
    private static final Pattern NAMED_IN_DOCS = Pattern.compile("`(?:--)?(" + OURS + ")[`=]");
    private static final Pattern METER =
            Pattern.compile("(?:builder|counter|createNotStarted)\\(\\s*\"(" + OURS + ")\"");
    private static final Pattern LITERAL = Pattern.compile("\"(" + OURS + ")\"");

    private static final String DOCS = contents(ROOT.resolve("docs"), ".md");
    private static final String SOURCE = contents(ROOT, ".java");
    private static final List<Property> PROPERTIES = Property.allOnClassPath();

    @Test
    void thePropertyReferenceIsWhatTheMetadataGives() throws IOException {
        Path page = ROOT.resolve("docs/reference/properties.md");
        String generated = PropertyReference.page(PROPERTIES);
        if (Boolean.getBoolean("reference.write")) {
            Files.writeString(page, generated);
        }

        assertThat(page).as("Run this test with -Dreference.write=true").hasContent(generated);
    }

    @Test
    void everyPropertyHasADescription() {
        assertThat(PROPERTIES)
                .hasSizeGreaterThan(40)
                .filteredOn(property -> property.description().isBlank())
                .isEmpty();
    }

    @Test
    void everyLibraryWithPropertiesIsInTheReference() throws IOException {
        try (Stream<Path> modules = Files.list(ROOT)) {
            assertThat(modules.filter(module -> Files.isDirectory(module.resolve("src/main"))
                                    && contents(module.resolve("src/main"), ".java")
                                            .contains("\n@ConfigurationProperties("))
                            .map(module -> module.getFileName().toString()))
                    .as("Each must be a dependency of combined-tests")
                    .isSubsetOf(PROPERTIES.stream().map(Property::module).toList());
        }
    }

    @Test
    void everyMeterIsInTheManual() {
        assertThat(found(METER, SOURCE))
                .hasSizeGreaterThan(8)
                .filteredOn(name -> !DOCS.contains("`" + name))
                .isEmpty();
    }

    @Test
    void theManualNamesNothingThatTheCodeLacks() {
        Set<String> known = new HashSet<>(found(LITERAL, SOURCE));
        for (Property property : PROPERTIES) {
            known.add(property.name());
            known.add(property.name().replaceFirst("\\.NAME\\..*", ""));
        }
        // A job parameter, whose name the code puts together.
        known.add("clusterboost.start");

        assertThat(found(NAMED_IN_DOCS, DOCS))
                .filteredOn(name -> known.stream().map(ReferenceTest::relaxed).noneMatch(relaxed(name)::equals))
                .isEmpty();
    }

    private static String relaxed(String name) {
        return name.replace("-", "").toLowerCase(Locale.ROOT);
    }

    private static Set<String> found(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static String contents(Path folder, String ending) {
        try (Stream<Path> files = Files.walk(folder)) {
            StringBuilder all = new StringBuilder();
            for (Path file :
                    files.filter(each -> each.toString().endsWith(ending)).toList()) {
                // The pages for moving over also name the other product's properties.
                if (!file.toString().matches(".*([/\\\\](test|target)[/\\\\]|migrating-).*")) {
                    all.append(Files.readString(file));
                }
            }
            return all.toString();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
