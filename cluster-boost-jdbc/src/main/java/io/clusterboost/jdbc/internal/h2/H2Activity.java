package io.clusterboost.jdbc.internal.h2;

import io.clusterboost.jdbc.internal.dialect.Activity;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** H2 does not name a transaction, so it counts as open for as long as its session is busy at each look. */
final class H2Activity extends Activity {

    private static final String OPEN = """
            select cast(session_id as varchar) from information_schema.sessions
            where session_id <> session_id() and (contains_uncommitted or executing_statement is not null)
            union select '*' from information_schema.in_doubt""";

    @Override
    public Look look(Sql sql) {
        Instant time = now(sql);
        return new Look(time, Set.copyOf(sql.list(OPEN, row -> row.getString(1))));
    }

    @Override
    public Optional<String> blindSpot(Sql sql, Table table) {
        return finds(sql, "select 1 from information_schema.users where user_name = current_user and is_admin")
                ? Optional.empty()
                : Optional.of(
                        "only an administrator sees the open transactions. Run ALTER USER <this user> ADMIN TRUE.");
    }
}
