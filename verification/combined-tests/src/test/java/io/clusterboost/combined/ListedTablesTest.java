package io.clusterboost.combined;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A new table must reach the manual. {@code ShippedScriptsTest} sees to it that it reaches the scripts. */
class ListedTablesTest {

    private static final String CREATED = "create (?:table|sequence) (\\w+)";

    @ParameterizedTest
    @CsvSource({"PostgreSQL, postgresql", "MariaDB and MySQL, mariadb"})
    void theGrantsNameEveryTableAndSequence(String heading, String database) {
        String grants = Manual.blocks("operations/grants.md", heading).get(0);

        assertThat(found("\\b((?:cb|batch)_\\w+)", grants))
                .as("granted under '%s' in docs/operations/grants.md", heading)
                .containsExactlyInAnyOrderElementsOf(
                        found(CREATED, Scripts.ofSpringBatch(database) + Scripts.ofAllModules(database)));
    }

    @Test
    void theReferenceNamesEveryTable() {
        assertThat(found("`(cb_\\w+)`", Manual.page("reference/tables.md")))
                .as("in docs/reference/tables.md")
                .containsAll(found(CREATED, Scripts.ofAllModules("postgresql")));
    }

    private static Set<String> found(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
