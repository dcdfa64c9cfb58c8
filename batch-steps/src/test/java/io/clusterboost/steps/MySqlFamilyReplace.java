package io.clusterboost.steps;

import java.util.List;

/** What MariaDB and MySQL share. */
abstract class MySqlFamilyReplace extends ReplaceContract {

    @Override
    String grantRows(String user) {
        return "grant select, insert, update, delete on " + rig.database.name() + ".* to " + user;
    }

    @Override
    String writeStamp() {
        return "datetime(6) default now(6) on update now(6)";
    }

    @Override
    void logWrites(String table, String log) {
        for (String event : List.of("insert", "update", "delete")) {
            rig.database.execute(
                    "create trigger %1$s_%3$s after %3$s on %1$s for each row insert into %2$s values (concat('%3$s ', %4$s.id))"
                            .formatted(table, log, event, event.equals("delete") ? "old" : "new"));
        }
    }
}
