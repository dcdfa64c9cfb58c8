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
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PackageRulesTest {

    private static final Pattern OUR_PACKAGE = Pattern.compile("io\\.clusterboost(\\.[a-z]\\w*)+");
    private static final Pattern COMMENT_OR_TEXT =
            Pattern.compile("(?s)/\\*.*?\\*/|\"\"\".*?\"\"\"|'\"'|\"(?:\\\\.|[^\"\\\\\n])*+\"|//[^\n]*");

    @ParameterizedTest
    @MethodSource("io.clusterboost.rules.Library#modules")
    void aLibraryKeepsToItsOwnPackage(MavenModule module) {
        assertThat(uses(module).keySet()).as("packages of %s", module).allMatch(Library.of(module)::owns);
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

    /** For each package of the module, the other packages of ours that its code names. */
    private static Map<String, Set<String>> uses(MavenModule module) {
        Map<String, Set<String>> uses = new TreeMap<>();
        for (Path source : module.mainSources()) {
            String own = module.folder()
                    .resolve("src/main/java")
                    .relativize(source.getParent())
                    .toString()
                    .replace(File.separatorChar, '.');
            String code = COMMENT_OR_TEXT.matcher(Repository.read(source)).replaceAll("");
            Set<String> used = uses.computeIfAbsent(own, name -> new TreeSet<>());
            OUR_PACKAGE
                    .matcher(code)
                    .results()
                    .map(MatchResult::group)
                    .filter(name -> !name.equals(own))
                    .forEach(used::add);
        }
        return uses;
    }
}
