package io.clusterboost.steps.types;

import io.clusterboost.test.TestDatabase;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.core.ConnectionCallback;

class H2EveryTypeIT extends EveryTypeContract {

    @Override
    TestDatabase start() {
        return TestDatabase.h2();
    }

    @Override
    String enteringZone() {
        return "set time zone '" + ZONE + "'";
    }

    @Override
    List<TypeCase> cases() {
        return TypeCase.listedIn("h2.txt");
    }

    @Override
    List<String> typesLeftOut() {
        List<String> offered = new ArrayList<>();
        jdbc.execute((ConnectionCallback<?>) connection -> {
            try (ResultSet types = connection.getMetaData().getTypeInfo()) {
                while (types.next()) {
                    offered.add(types.getString("TYPE_NAME"));
                }
            }
            return null;
        });
        for (TypeCase type : cases()) {
            createTables("val " + type.definition());
            offered.removeAll(jdbc.queryForList("""
                    select concat_ws(' ', data_type, interval_type) from information_schema.columns
                    where table_name = 'SRC'""", String.class));
        }
        return offered;
    }

    @Override
    String image(TypeCase type) {
        return type.definition().matches("binary.*|java_object")
                ? "rawtohex(cast(val as varbinary))"
                : "cast(val as varchar)";
    }
}
