package io.clusterboost.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PackageRulesTest {

    private static final Pattern OUR_PACKAGE = Pattern.compile("io\\.clusterboost(\\.[a-z]\\w*)+");
    private static final Pattern COMMENT_OR_TEXT =
            Pattern.compile("(?s)/\\*.*?\\*/|\"\"\".*?\"\"\"|'\"'|\"(?:\\\\.|[^\"\\\\\n])*+\"|//[^\n]*");

    /** About 25: a package that passes this has more than one concern. */
    private static final int MOST_FILES = 27;

    /** The documented API of release 0.1.0, and the classes that its nodes send by name, cannot move. */
    private static final Map<String, Integer> LARGER_PACKAGES = Map.of("io.clusterboost.ignite", 43);

    /** Nodes of release 0.1.0 send and expect these packages' classes by name. */
    private static final Set<String> SENT_BY_NAME =
            Set.of("io.clusterboost.steps.spi", "io.clusterboost.admin.dashboard");

    @ParameterizedTest
    @MethodSource("io.clusterboost.rules.Library#modules")
    void aLibraryHasOnlyItsRootPackageAndInternalOnes(MavenModule module) {
        Library library = Library.of(module);

        assertThat(packages(module).keySet())
                .as("packages of %s", module)
                .allMatch(library::owns)
                .allMatch(name -> name.equals(library.ownPackage()) || isInternal(name) || SENT_BY_NAME.contains(name));
    }

    @ParameterizedTest
    @MethodSource("io.clusterboost.rules.Repository#modules")
    void noPackageIsTooLargeToTakeIn(MavenModule module) {
        packages(module)
                .forEach((name, sources) -> assertThat(sources.stream()
                                .filter(source -> !source.endsWith("package-info.java"))
                                .count())
                        .as("files in %s", name)
                        .isLessThanOrEqualTo(LARGER_PACKAGES.getOrDefault(name, MOST_FILES)));
    }

    /** A library's API is built on its internals, which take the API's types. So only internal packages count there. */
    @ParameterizedTest
    @MethodSource("io.clusterboost.rules.Repository#modules")
    void noPackageLeadsBackToItself(MavenModule module) {
        Map<String, Set<String>> uses = uses(module);
        if (Library.named(module.name()).isPresent()) {
            uses.keySet().removeIf(name -> !isInternal(name));
        }
        uses.keySet().forEach(start -> follow(uses, List.of(start)));
    }

    private static boolean isInternal(String packageName) {
        return (packageName + ".").contains(".internal.");
    }

    private static void follow(Map<String, Set<String>> uses, List<String> path) {
        for (String next : uses.getOrDefault(path.get(path.size() - 1), Set.of())) {
            List<String> longer = Stream.concat(path.stream(), Stream.of(next)).toList();
            assertThat(longer).as("a chain of packages that use each other").doesNotHaveDuplicates();
            follow(uses, longer);
        }
    }

    private static Map<String, List<Path>> packages(MavenModule module) {
        Path root = module.folder().resolve("src/main/java");
        return module.mainSources().stream()
                .collect(Collectors.groupingBy(
                        source -> root.relativize(source.getParent()).toString().replace(File.separatorChar, '.')));
    }

    /** For each package of the module, the other packages of ours that its code names. */
    private static Map<String, Set<String>> uses(MavenModule module) {
        Map<String, Set<String>> uses = new TreeMap<>();
        packages(module)
                .forEach((own, sources) -> uses.put(
                        own,
                        sources.stream()
                                .map(source -> COMMENT_OR_TEXT
                                        .matcher(Repository.read(source))
                                        .replaceAll(""))
                                .flatMap(code -> OUR_PACKAGE.matcher(code).results())
                                .map(MatchResult::group)
                                .filter(name -> !name.equals(own))
                                .collect(Collectors.toCollection(TreeSet::new))));
        return uses;
    }
}
