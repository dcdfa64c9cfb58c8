package io.clusterboost.jobs.internal.inbox;

import io.clusterboost.jdbc.internal.dialect.Sql;
import java.time.Duration;
import java.util.UUID;

/**
 * A node's turn to move and read an inbox's files, which it asks for only when it has such work. It spares the other nodes
 * from copying and reading the same file, and nothing goes wrong if two nodes both believe that they have it.
 */
final class Turn {

    /** For so long, a node that dies in its turn holds the inbox up. */
    private static final Duration LENGTH = Duration.ofSeconds(15);

    private final String holder = UUID.randomUUID().toString();
    private final Sql sql;
    private final String inbox;

    Turn(Sql sql, String inbox) {
        this.sql = sql;
        this.inbox = inbox;
        if (sql.first("select 1 from cb_inbox where inbox_name = ?", row -> true, inbox)
                .isEmpty()) {
            sql.insertIfAbsent("insert into cb_inbox (inbox_name, turn_until) values (?, 0)", inbox);
        }
    }

    /** Also extends a turn that this node has. */
    boolean take() {
        String now = sql.dialect().nowMillis();
        return sql.update(
                        "update cb_inbox set turn_holder = ?, turn_until = " + now + " + " + LENGTH.toMillis()
                                + " where inbox_name = ? and (turn_holder = ? or turn_until < " + now + ")",
                        holder,
                        inbox,
                        holder)
                == 1;
    }

    void end() {
        sql.update("update cb_inbox set turn_until = 0 where inbox_name = ? and turn_holder = ?", inbox, holder);
    }
}
