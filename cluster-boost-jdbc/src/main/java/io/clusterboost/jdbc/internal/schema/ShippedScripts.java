package io.clusterboost.jdbc.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.dialect.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/**
 * The scripts that the modules on the class path ship. Each is written from a {@link Schema}, and is read back here, so
 * that no module has to be listed anywhere.
 */
public final class ShippedScripts {

    private static final Pattern RECORDING = Pattern.compile("insert into cb_schema .* values \\('(.+)', (\\d+)\\)");

    private ShippedScripts() {}

    /** Does for every module what {@link Schema#ensure} does for one. */
    public static void ensureAll(Sql sql, ClassLoader loader) {
        String name = "schema-" + sql.dialect().scriptName() + ".sql";
        try {
            Resource[] scripts = new PathMatchingResourcePatternResolver(loader)
                    .getResources("classpath*:io/clusterboost/**/" + name);
            if (scripts.length == 0) {
                throw new SetupException(
                        "Cluster Boost has no scripts for " + sql.dialect().name() + ".",
                        "Leave db/clusterboost out of your migrations, and let the application create its tables.");
            }
            for (Resource script : scripts) {
                List<Migration> migrations = migrationsIn(script.getContentAsString(UTF_8), name);
                // The script of cb_schema itself records nothing, and the migrator creates that table.
                if (!migrations.isEmpty()) {
                    new Migrator(sql, migrations).run();
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot read the scripts named " + name, failure);
        }
    }

    /** Each migration ends with the insert that records it. */
    static List<Migration> migrationsIn(String script, String name) {
        List<Migration> migrations = new ArrayList<>();
        List<Addition> additions = new ArrayList<>();
        for (String statement : script.replaceAll("(?m)^--.*\\R", "").split(";\\R", -1)) {
            Matcher recording = RECORDING.matcher(statement);
            if (recording.matches()) {
                int format = Integer.parseInt(recording.group(2));
                String resource = migrations.isEmpty() ? name : name.replace("schema", "upgrade-" + format);
                migrations.add(new Migration(recording.group(1), format, resource, List.copyOf(additions)));
                additions.clear();
            } else {
                additions.add(Addition.of(statement));
            }
        }
        return migrations;
    }
}
