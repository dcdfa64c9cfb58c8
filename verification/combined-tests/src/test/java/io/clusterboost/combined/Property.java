package io.clusterboost.combined;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One property, as Spring Boot's configuration processor has described it in a module's metadata. */
record Property(String module, String name, String type, String defaultValue, String description) {

    /** In the build's folders, but for those of tests, or in a Maven repository. */
    private static final Pattern OUR_MODULE =
            Pattern.compile("/([\\w-]+)/target/(?!test-)|/repository/io/clusterboost/([\\w-]+)/");

    private static final Pattern MAP_OF_OURS = Pattern.compile("java\\.util\\.Map<.*,(io\\.clusterboost\\..*)>");

    static List<Property> allOnClassPath() {
        List<Property> all = new ArrayList<>();
        try {
            for (Resource metadata : new PathMatchingResourcePatternResolver()
                    .getResources("classpath*:META-INF/spring-configuration-metadata.json")) {
                Matcher ours = OUR_MODULE.matcher(metadata.getURL().toString());
                if (ours.find()) {
                    all.addAll(in(metadata, ours.group(ours.group(1) == null ? 2 : 1), ""));
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return all;
    }

    private static List<Property> in(Resource metadata, String module, String prefix) throws IOException {
        List<Property> properties = new ArrayList<>();
        for (JsonNode entry :
                JsonMapper.shared().readTree(metadata.getContentAsByteArray()).path("properties")) {
            String name = prefix + entry.path("name").asString();
            String type = entry.path("type").asString();
            Matcher map = MAP_OF_OURS.matcher(type);
            if (map.matches()) {
                properties.addAll(in(metadataOf(map.group(1)), module, name + ".NAME."));
            } else {
                JsonNode value = entry.path("defaultValue");
                properties.add(new Property(
                        module,
                        name,
                        type,
                        value.isArray()
                                ? String.join(
                                        ",",
                                        value.valueStream()
                                                .map(JsonNode::asString)
                                                .toList())
                                : value.asString(""),
                        entry.path("description").asString("")));
            }
        }
        return properties;
    }

    private static Resource metadataOf(String type) {
        Resource metadata = new ClassPathResource("META-INF/spring/configuration-metadata/" + type + ".json");
        Assert.state(metadata.exists(), () -> "Annotate " + type + " with @ConfigurationPropertiesSource");
        return metadata;
    }
}
