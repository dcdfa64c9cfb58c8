package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.steps.Ledger.Account;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

/** Snapshots on MariaDB and MySQL. */
abstract class MySqlFamilySnapshots extends SnapshotContract {

    @Override
    String serialKey() {
        return "bigint auto_increment primary key";
    }

    @Override
    long holders() {
        return sessions().size();
    }

    @Override
    synchronized void endHolders() {
        sessions().forEach(id -> rig.database.execute("kill connection " + id));
        await().until(() -> holders() == 0);
    }

    private List<Long> sessions() {
        JdbcTemplate jdbc = new JdbcTemplate(rig.database.dataSource());
        return jdbc
                .queryForList("select plan_facts from cb_step_run where plan_facts is not null", String.class)
                .stream()
                .filter(facts -> facts.contains("cb_snapshot_"))
                .map(facts -> facts.replaceFirst(".*(cb_snapshot_\\w+).*", "$1"))
                .map(name -> jdbc.queryForObject("select coalesce(is_used_lock(?), 0)", Long.class, name))
                .filter(id -> id > 0)
                .toList();
    }

    @Override
    String rewriting(String table) {
        return "alter table " + table + " force";
    }

    @Test
    void anExportOfATableWithoutTransactionsIsRefused() {
        rig.database.execute("alter table " + ledger.table + " engine = MyISAM");

        assertThat(failureOf(export(accounts()).build())).contains("engine MyISAM", "snapshot()", "live()");
    }

    @Test
    void aCopyOfATableWithoutTransactionsSaysThatItHadNoSnapshot() {
        rig.database.execute("alter table " + ledger.table + " engine = MyISAM");

        assertThat(reportOf(completes(copy(accounts(), table(Ledger.COLUMNS)).build())))
                .contains("as they stood", "engine MyISAM");
    }

    @Test
    void theCopyToAWorkTableDoesNotWaitForLockedRows() throws Exception {
        String target = table(Ledger.COLUMNS);
        try (Connection application = rig.database.dataSource().getConnection()) {
            application.setAutoCommit(false);
            application.createStatement().execute("update " + ledger.table + " set balance = 0");

            completes(rig.steps
                    .named("copy")
                    .read(accounts().snapshot())
                    .write(write.table(target, Account.class))
                    .build());
            application.rollback();
        }

        assertThat(ledger.accountsIn(target)).isEqualTo(atStart);
    }
}
