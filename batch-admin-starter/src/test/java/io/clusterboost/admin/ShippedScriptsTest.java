package io.clusterboost.admin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.h2.H2;
import io.clusterboost.jdbc.internal.schema.Schema;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/**
 * Each module ships the scripts of its tables and their upgrades, beside the class that declares them. The test
 * is here because this module sees all the others. Run it with {@code -Dscripts.write=true} after
 * changing a table.
 */
class ShippedScriptsTest {

    private static final Path REPOSITORY = Path.of("..");
    private static final Map<Path, Schema> SCHEMAS = declared();

    @ParameterizedTest
    @MethodSource("io.clusterboost.jdbc.internal.dialect.Dialect#known")
    void areWhatTheModulesWouldRunThemselves(Dialect dialect) throws IOException {
        assertThat(SCHEMAS.values()).extracting(Schema::module).contains("leader-scheduler", "batch-cluster");
        Map<Path, String> shipped = scripts(dialect);
        SCHEMAS.forEach((folder, schema) -> schema.upgradeDdl(dialect)
                .forEach((resource, ddl) ->
                        shipped.put(folder.resolve(Path.of(resource).getFileName()), ddl)));
        for (Map.Entry<Path, String> script : shipped.entrySet()) {
            if (Boolean.getBoolean("scripts.write")) {
                Files.createDirectories(script.getKey().getParent());
                Files.writeString(script.getKey(), script.getValue());
            }
            assertThat(script.getKey())
                    .as("Run this test with -Dscripts.write=true")
                    .hasContent(script.getValue());
        }
    }

    @Test
    void runTogetherOnH2() {
        try (TestDatabase database = TestDatabase.h2()) {
            assertRunTogether(database, new H2());
        }
    }

    static void assertRunTogether(TestDatabase database, Dialect dialect) {
        ResourceDatabasePopulator migration = new ResourceDatabasePopulator();
        scripts(dialect).keySet().forEach(script -> migration.addScript(new FileSystemResource(script)));
        migration.execute(database.dataSource());

        assertThat(new JdbcTemplate(database.dataSource())
                        .queryForList("select module_name from cb_schema where format_version = 1", String.class))
                .containsExactlyInAnyOrderElementsOf(
                        SCHEMAS.values().stream().map(Schema::module).toList());
        SCHEMAS.values().forEach(schema -> schema.ensure(database.dataSource()));
    }

    /** The table of versions, which all modules share, comes first and in a script of its own. */
    private static Map<Path, String> scripts(Dialect dialect) {
        String name = fileName("schema", dialect);
        Path shared = REPOSITORY.resolve("cluster-boost-jdbc/src/main/resources/io/clusterboost/jdbc/" + name);
        Map<Path, String> scripts = new LinkedHashMap<>();
        SCHEMAS.forEach((folder, schema) -> {
            String[] commentVersionsAndOwn = schema.ddl(dialect).split("\n", 3);
            scripts.putIfAbsent(shared, commentVersionsAndOwn[1] + "\n");
            scripts.put(
                    folder.resolve(name),
                    "-- Run io/clusterboost/jdbc/" + name + " first.\n" + commentVersionsAndOwn[2]);
        });
        return scripts;
    }

    private static String fileName(String kind, Dialect dialect) {
        return kind + "-" + dialect.scriptName() + ".sql";
    }

    /** By the resource folder of the package that declares each. */
    private static Map<Path, Schema> declared() {
        Map<Path, Schema> schemas = new LinkedHashMap<>();
        try (var modules =
                Files.newDirectoryStream(REPOSITORY, module -> Files.isDirectory(module.resolve("src/main/java")))) {
            for (Path module : modules) {
                Path sources = module.resolve("src/main/java");
                for (Path source : declaringSchemas(sources)) {
                    Path file = sources.relativize(source);
                    Field field = Class.forName(
                                    file.toString().replace(".java", "").replace('/', '.'))
                            .getDeclaredField("SCHEMA");
                    field.setAccessible(true);
                    Schema schema = (Schema) field.get(null);

                    schemas.put(module.resolve("src/main/resources").resolve(schema.folder()), schema);
                }
            }
        } catch (IOException | ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
        return schemas;
    }

    private static List<Path> declaringSchemas(Path sources) throws IOException {
        List<Path> found = new ArrayList<>();
        try (var files = Files.walk(sources)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file, ISO_8859_1).matches("(?s).*SCHEMA =\\s+new Schema\\(.*")) {
                    found.add(file);
                }
            }
        }
        return found;
    }
}
