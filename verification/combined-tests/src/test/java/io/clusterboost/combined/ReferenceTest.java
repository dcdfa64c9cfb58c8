package io.clusterboost.combined;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.jobs.JobsProperties;
import io.clusterboost.steps.StepProperties;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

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

    @Test
    void everyPropertyHasADescriptionAndIsInTheManual() throws IOException {
        Map<String, String> properties = properties();

        assertThat(properties).hasSizeGreaterThan(40);
        assertThat(properties.keySet().stream()
                        .filter(name -> properties.get(name).isBlank()))
                .as("with no description")
                .isEmpty();
        assertThat(properties.keySet().stream().filter(name -> !DOCS.contains("`" + name)))
                .as("not in the manual")
                .isEmpty();
    }

    @Test
    void everyMeterIsInTheManual() {
        assertThat(found(METER, SOURCE))
                .hasSizeGreaterThan(8)
                .filteredOn(name -> !DOCS.contains("`" + name))
                .isEmpty();
    }

    @Test
    void theManualNamesNothingThatTheCodeLacks() throws IOException {
        Set<String> known = new HashSet<>(found(LITERAL, SOURCE));
        known.addAll(properties().keySet());
        // A job parameter, whose name the code puts together.
        known.add("clusterboost.start");
        Stream.of(StepProperties.Job.class, JobsProperties.Job.class)
                .flatMap(type -> Stream.of(type.getRecordComponents()))
                .forEach(setting -> known.add("batch.jobs.NAME." + setting.getName()));

        assertThat(found(NAMED_IN_DOCS, DOCS))
                .filteredOn(name -> known.stream().map(ReferenceTest::relaxed).noneMatch(relaxed(name)::equals))
                .isEmpty();
    }

    private static String relaxed(String name) {
        return name.replace("-", "").toLowerCase(Locale.ROOT);
    }

    private static Map<String, String> properties() throws IOException {
        Map<String, String> descriptions = new TreeMap<>();
        for (Resource metadata : new PathMatchingResourcePatternResolver()
                .getResources("classpath*:META-INF/spring-configuration-metadata.json")) {
            for (JsonNode property : JsonMapper.shared()
                    .readTree(metadata.getContentAsByteArray())
                    .path("properties")) {
                String name = property.path("name").asString();
                if (OURS.matcher(name).matches()) {
                    descriptions.merge(name, property.path("description").asString(""), String::concat);
                }
            }
        }
        return descriptions;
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
