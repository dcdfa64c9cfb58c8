package io.clusterboost.steps.types;

import io.clusterboost.test.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class MariaDbEveryTypeIT extends MySqlFamilyEveryType {

    @Override
    TestDatabase start() {
        return withZone(TestDatabase.mariadb());
    }

    @Override
    List<TypeCase> cases() {
        return TypeCase.listedIn("mysql-family.txt", "mariadb.txt");
    }

    /** The server lists the types that plug-ins bring, and of the others only those that its own tables use. */
    @Override
    List<String> typesLeftOut() {
        return withoutACase(jdbc.queryForList("""
                select plugin_name from information_schema.plugins where plugin_type = 'DATA TYPE'
                union select data_type from information_schema.columns where table_schema = 'mysql'""", String.class));
    }
}
