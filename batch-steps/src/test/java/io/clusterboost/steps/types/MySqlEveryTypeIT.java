package io.clusterboost.steps.types;

import io.clusterboost.test.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("mysql")
class MySqlEveryTypeIT extends MySqlFamilyEveryType {

    @Override
    TestDatabase start() {
        return withZone(TestDatabase.mysql());
    }

    @Override
    List<TypeCase> cases() {
        return jdbc.queryForObject("select version()", String.class).startsWith("8.")
                ? TypeCase.listedIn("mysql-family.txt", "mysql.txt", "mysql-8.txt")
                : TypeCase.listedIn("mysql-family.txt", "mysql.txt", "mysql-9.txt");
    }

    /** The server has no list of its types, other than those that its own tables use. */
    @Override
    List<String> typesLeftOut() {
        return withoutACase(jdbc.queryForList(
                "select distinct data_type from information_schema.columns where table_schema <> database()",
                String.class));
    }
}
