package io.clusterboost.combined;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** The scripts in the jars, by the name of their database. */
final class Scripts {

    private Scripts() {}

    static String ofSpringBatch(String database) {
        return at("org/springframework/batch/core", database);
    }

    static String ofAllModules(String database) {
        return at("io/clusterboost/**", database);
    }

    private static String at(String folders, String database) {
        List<String> scripts = new ArrayList<>();
        try {
            for (Resource script : new PathMatchingResourcePatternResolver()
                    .getResources("classpath*:" + folders + "/schema-" + database + ".sql")) {
                scripts.add(script.getContentAsString(UTF_8));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        scripts.sort(Comparator.comparing(script -> !script.startsWith("create table cb_schema")));
        return String.join("\n", scripts);
    }
}
