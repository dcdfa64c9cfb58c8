package io.clusterboost.jdbc.internal.schema;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A module's first tables or one upgrade of them, in one database's SQL.
 *
 * @param name of the row in {@code cb_schema} that says that all of it has run
 * @param resource where its script is on the class path
 */
record Migration(String name, int format, String resource, List<Addition> additions) {

    static final String VERSIONS =
            "create table cb_schema (module_name varchar(100) not null primary key, format_version int not null)";

    String recording() {
        return "insert into cb_schema (module_name, format_version) values ('" + name + "', " + format + ")";
    }

    Stream<Addition.Column> evidence() {
        return additions.stream().flatMap(addition -> addition.evidence().stream());
    }

    String script() {
        return script(Stream.concat(additions.stream().map(Addition::statement), Stream.of(recording())));
    }

    /** The script for a database that has none of the tables. */
    static String installation(List<Migration> migrations) {
        return "-- Leave out cb_schema if it exists.\n" + VERSIONS + ";\n"
                + migrations.stream().map(Migration::script).collect(Collectors.joining());
    }

    static String script(Stream<String> statements) {
        return statements.map(statement -> statement + ";\n").collect(Collectors.joining());
    }
}
